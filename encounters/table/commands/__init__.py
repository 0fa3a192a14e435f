"""Everything that changes a fight. A command raises `Refusal`, and then nothing changes."""

from encounters.table.commands import adjusting, answering, cast, chat, running
from encounters.table.commands.dispatch import Command

_GM_ONLY = {
    "start": running.start,
    "confirm": running.confirm,
    "undo": running.undo,
    "skip": running.skip,
    "prolong": running.prolong,
    "end": running.end,
    "reopen": running.reopen,
    "nudge": running.nudge,
    "defaults": answering.defaults,
    "accept": answering.accept,
    "send-back": answering.send_back,
    "modify": adjusting.modify,
    "strike": adjusting.strike,
    "reroll": adjusting.reroll,
    "override": adjusting.override,
    "add": cast.add,
    "remove": cast.remove,
    "move": cast.move,
    "present": cast.present,
    "values": cast.values,
    "add-effect": cast.add_effect,
    "end-effect": cast.end_effect,
}
_PLAYERS_TOO = {
    "answer": answering.answer,
    "unqueue": answering.unqueue,
    "dice": answering.dice,
    "say": chat.say,
    "reword": chat.reword,
}

COMMANDS = {
    **{name: Command(run, ("gm",)) for name, run in _GM_ONLY.items()},
    **{name: Command(run, ("gm", "play")) for name, run in _PLAYERS_TOO.items()},
    "own-dice": Command(answering.own_dice, ("play",)),
}
