"""The GM's edits to who is in the fight and how they stand. Each is a step that can be undone."""

from collections.abc import Callable

import msgspec
from django.http import QueryDict

from encounters.access import Viewer
from encounters.commands import roster
from encounters.commands.running import require
from encounters.models import Encounter
from encounters.screens import prompts
from encounters.sheets.forms import RecordForm
from encounters.store.locked import LockedFight
from encounters.text import typed
from rules.engine.game import game_of
from rules.engine.play import edits
from rules.engine.state.fight import MAX_FIGHTERS, AnyFight
from rules.engine.state.fighter import AnyFighter, Effect, Status
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.engine.values.text import Refusal, Text, _

MAX_EFFECTS = 1000
MODIFIERS_PER_EFFECT = 3


def _edit(
    locked: LockedFight, data: QueryDict, change: Callable[[AnyFight, AnyFighter], Text | None]
) -> None:
    require(locked, *Encounter.OPEN)
    locked.play.edit(lambda fight: change(fight, roster.present(fight, str(data.get("who", "")))))


def _edit_several(
    locked: LockedFight, data: QueryDict, change: Callable[[AnyFight, AnyFighter], None]
) -> None:
    """The fighter, and those ticked under "The same for", in one step that one undo takes back."""

    def change_each(fight: AnyFight, first: AnyFighter) -> None:
        for who in dict.fromkeys([first.id, *data.getlist("also")]):
            change(fight, roster.present(fight, who))
        if not fight.record.cards:
            raise Refusal(_("Nothing was changed."))

    _edit(locked, data, change_each)


def add(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    require(locked, *Encounter.OPEN)
    side, mask = typed.words(data, "side", MAX_NAME_LENGTH), typed.words(data, "mask", MAX_NAME_LENGTH)
    if locked.encounter.is_free_play:
        for hero in locked.campaign.characters.exclude(encounter=None):
            if data.get(f"copies-{hero.pk}"):
                raise Refusal(_("{name} is already in “{fight}”.", name=hero.name, fight=str(hero.encounter)))
    recruits = [
        roster.recruit(character, copies, side=side, hidden=bool(data.get("hidden")), mask=mask)
        for character in locked.campaign.characters.filter(archived=False)
        if (copies := typed.integer(data, f"copies-{character.pk}", 0, MAX_FIGHTERS))
    ]
    if not recruits:
        raise Refusal(_("Pick at least one character."))
    roster.add(locked, recruits)


def remove(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    _edit(locked, data, edits.remove)


def move(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    places = typed.required_integer(data, "places")
    _edit(locked, data, lambda fight, fighter: edits.move(fight, fighter, places))


def present(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """Change a fighter's side, and what the players see and call it."""
    hidden, mask = bool(data.get("hidden")), typed.words(data, "mask", MAX_NAME_LENGTH)

    def change(fight: AnyFight, fighter: AnyFighter) -> Text:
        if fighter.player and (hidden or mask):
            raise Refusal(_("A player character cannot be hidden or masked."))
        fighter.side = typed.words(data, "side", MAX_NAME_LENGTH) or fighter.side
        return edits.disguise(fight, fighter, hidden=hidden, mask=mask)

    _edit(locked, data, change)


def values(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    def change(fight: AnyFight, fighter: AnyFighter) -> None:
        changes = _changed_conditions(fight, data)
        life, *pools = fight.game.gauges(fighter)
        changes[life.name] = typed.damaged(data, "damage", typed.changed(data, life.name, life.value))
        for gauge in pools:
            changes[gauge.name] = typed.changed(data, gauge.name, gauge.value)
        if (state := data.get("state")) in game_of(fight).states:
            changes["state"] = state
        status = msgspec.structs.replace(fighter.status, **changes)
        if status != fighter.status:
            edits.rewrite(fight, fighter, status)

    _edit_several(locked, data, change)


def _changed_conditions(fight: AnyFight, data: QueryDict) -> dict[str, object]:
    """Only what the GM changed in the form: the fight may have gone on while it was open."""
    if "shown" not in data:
        return {}
    try:
        shown: Status = msgspec.json.decode(str(data["shown"]), type=game_of(fight).status_type)
    except msgspec.DecodeError:
        raise Refusal(_("The fight has moved on since you saw it.")) from None
    form = RecordForm(game_of(fight), game_of(fight).status_type, initial=shown, data=data, prefix="status")
    if not form.is_valid():
        field, message = form.first_error()
        raise Refusal(_("{message}", message=message), field)
    before, after = msgspec.structs.asdict(shown), msgspec.structs.asdict(form.record)
    return {name: value for name, value in after.items() if value != before[name]}


def add_effect(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    def change(fight: AnyFight, fighter: AnyFighter) -> None:
        if not (name := typed.words(data, "name", MAX_NAME_LENGTH)):
            raise Refusal(_("Give the effect a name."), "name")
        if len(fight.effects) >= MAX_EFFECTS:
            raise Refusal(_("A fight holds at most {n} effects.", n=MAX_EFFECTS))
        owner = roster.present(fight, str(data["owner"])).id if data.get("owner") else ""
        rounds = typed.integer(data, "rounds", 1, 9999)
        # Without an owner, the present round is the first of those that it lasts.
        last_round = None if rounds is None else max(1, fight.round) + rounds - (not owner)
        modifiers = _modifiers(fight, data)
        edits.add_effect(
            fight, Effect(fighter.id, name, modifiers, 0, last_round, owner, bool(data.get("secret")))
        )

    _edit_several(locked, data, change)


def _modifiers(fight: AnyFight, data: QueryDict) -> dict[str, int]:
    modifiers: dict[str, int] = {}
    for row in range(MODIFIERS_PER_EFFECT):
        if value := typed.integer(data, f"value-{row}"):
            if (stat := str(data.get(f"stat-{row}"))) not in game_of(fight).effect_stats:
                raise Refusal(_("Pick what it modifies."), f"stat-{row}")
            modifiers[stat] = modifiers.get(stat, 0) + value
    return modifiers


def end_effect(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    def change(fight: AnyFight, fighter: AnyFighter) -> None:
        effect = next((each for each in fight.effects if prompts.handle(each) == data.get("effect")), None)
        if effect is None:
            raise Refusal(_("That effect has already ended."))
        edits.remove_effect(fight, effect)

    _edit(locked, data, change)
