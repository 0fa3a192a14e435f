"""Every command, by the name that it is posted under, and who may send it."""

from collections.abc import Callable
from dataclasses import dataclass

from django.http import QueryDict

from encounters.access import Role, Viewer
from encounters.commands import (
    adjusting,
    aftermath,
    answering,
    building,
    chat,
    checks,
    combatants,
    free_play,
    gear,
    handouts,
    leaving,
    map_library,
    mapping,
    running,
    squads,
)
from encounters.store.locked import LockedFight


@dataclass(frozen=True)
class Command:
    run: Callable[[LockedFight, Viewer, QueryDict], None]
    roles: tuple[Role, ...]


_GM_ONLY = {
    "start": running.start,
    "confirm": running.confirm,
    "undo": running.undo,
    "skip": running.skip,
    "prolong": running.prolong,
    "pause": running.pause,
    "resume": running.resume,
    "end": running.end,
    "initiative": free_play.roll_initiative,
    "rest": free_play.rest,
    "dismiss": free_play.dismiss,
    "reopen": running.reopen,
    "after-loot": aftermath.loot,
    "after-experience": aftermath.experience,
    "after-rest": aftermath.rest,
    "after-undo": aftermath.undo,
    "after-next": aftermath.bring_in,
    "nudge": running.nudge,
    "defaults": answering.defaults,
    "accept": answering.accept,
    "send-back": answering.send_back,
    "modify": adjusting.modify,
    "strike": adjusting.strike,
    "reroll": adjusting.reroll,
    "override": adjusting.override,
    "squad-order": squads.give_order,
    "squad-form": squads.form,
    "squad-row": squads.steer_row,
    "squad-initiative": squads.share_initiative,
    "add": combatants.add,
    "remove": combatants.remove,
    "check-ask": checks.ask,
    "check-late": checks.roll_for_the_late,
    "check-close": checks.close,
    "flee": leaving.flee,
    "yield": leaving.surrender,
    "move": combatants.move,
    "present": combatants.present,
    "values": combatants.values,
    "add-effect": combatants.add_effect,
    "end-effect": combatants.end_effect,
    "show": handouts.show,
    "withdraw": handouts.withdraw,
    "map-reuse": map_library.reuse,
    "map-keep": map_library.keep,
    "map-forget": map_library.forget,
    "map-blank": mapping.blank,
    "map-line-up": mapping.line_up,
    "map-grant": mapping.grant,
    "map-retarget": mapping.retarget,
    "map-remove": mapping.remove,
    **{f"map-{name}": run for name, run in (mapping.EDITS | building.EDITS).items()},
}
_PLAYERS_TOO = {
    "answer": answering.answer,
    "defend-all": squads.defend_all,
    "unqueue": answering.unqueue,
    "dice": answering.dice,
    "check": checks.tap,
    "check-answer": checks.answer,
    "say": chat.say,
    "reword": chat.reword,
    "gear-move": gear.move,
    "gear-add": gear.add,
    "map-drop": mapping.drop,
    "map-ping": mapping.ping,
}

COMMANDS = {
    **{name: Command(run, ("gm",)) for name, run in _GM_ONLY.items()},
    **{name: Command(run, ("gm", "play")) for name, run in _PLAYERS_TOO.items()},
    "own-dice": Command(answering.own_dice, ("play",)),
    "map-ask": Command(mapping.ask, ("play",)),
    "map-swing": Command(mapping.swing, ("play",)),
}
