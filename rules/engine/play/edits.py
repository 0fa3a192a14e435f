"""What the GM can change at any time. Each is applied by `Play.edit`, as an undoable step."""

from dataclasses import dataclass

from rules.engine.game import game_of
from rules.engine.state.fight import MAX_FIGHTERS, AnyFight
from rules.engine.state.fighter import PARTY, AnyFighter, Effect, Fighter, SheetVersion, Status
from rules.engine.state.numbering import numbered
from rules.engine.steps.rounds import Slot, next_slot
from rules.engine.values.cards import EVERYONE
from rules.engine.values.schema import Record
from rules.engine.values.text import Refusal, Text, _


@dataclass(frozen=True, slots=True)
class Recruit:
    """A character about to join, once for each of `ids`."""

    ids: list[str]
    name: str
    side: str
    sheet: Record
    start: Record
    player: bool = False
    origin: str = ""
    hidden: bool = False
    mask: str = ""


def enlist(fight: AnyFight, recruit: Recruit) -> list[AnyFighter]:
    if len(fight.present) + len(recruit.ids) > MAX_FIGHTERS:
        raise Refusal(_("A fight holds at most {n} combatants.", n=MAX_FIGHTERS))
    version = SheetVersion(recruit.sheet)
    others = [each for each in fight.fighters.values() if each.id not in recruit.ids]
    names = numbered(recruit.name, len(recruit.ids), {each.name for each in others})
    joined: list[AnyFighter] = []
    for fighter_id in recruit.ids:
        fighter: AnyFighter = Fighter(
            id=fighter_id,
            name=next(names),
            side=recruit.side,
            version=version,
            status=game_of(fight).enter(recruit.sheet, recruit.start),
            player=recruit.player,
            origin=recruit.origin,
            hidden=recruit.hidden,
            mask=recruit.mask,
        )
        fighter.copy_of = recruit.name if fighter.name != recruit.name else ""
        if earlier := fight.fighters.get(fighter_id):
            fighter.seen_as = earlier.seen_as
        fight.fighters[fighter_id] = fighter
        game_of(fight).join(fight, fighter)
        joined.append(fighter)
    return joined


def add(fight: AnyFight, recruit: Recruit) -> None:
    for fighter in enlist(fight, recruit):
        if fight.round:
            fight.card("plus", _("{who} joins the fight", who=fighter), fighter)


def remove(fight: AnyFight, fighter: AnyFighter) -> Text:
    if fight.round:
        fight.card("close", _("{who} leaves the fight", who=fighter), fighter)
    fighter.gone = True
    fight.effects[:] = [effect for effect in fight.effects if effect.on != fighter.id]
    game_of(fight).leave(fight, fighter)
    return _("{who} leaves the fight", who=fighter)


def disguise(fight: AnyFight, fighter: AnyFighter, *, hidden: bool, mask: str) -> Text:
    was_hidden, old_mask = fighter.hidden_by_gm, fighter.mask
    fighter.unseen &= not hidden
    fighter.hidden, fighter.mask = hidden or fighter.unseen, mask
    if was_hidden and not hidden:
        if fight.round:
            fight.card("eye", _("{who} appears", who=fighter), fighter)
        return _("{who} appears", who=fighter)
    if hidden and not was_hidden:
        return _("{who} is hidden", who=fighter)
    if mask != old_mask:
        return _("{who} is masked", who=fighter) if mask else _("{who} is unmasked", who=fighter)
    return _("The GM adjusts {who}", who=fighter)


def move(fight: AnyFight, fighter: AnyFighter, places: int) -> Text:
    """Move a fighter up (negative) or down the order; with no order yet, up or down the list."""
    summary = _("{who} changes place in the order", who=fighter)
    slots: list[Slot] = game_of(fight).slots(fight)
    own = [slot for slot in slots if slot.who == fighter.id]
    if own:
        moved = next_slot(own) or own[-1]
        place = next(place for place, slot in enumerate(slots) if slot is moved)
        slots.insert(max(0, place + places), slots.pop(place))
        return summary
    present = fight.present
    place = present.index(fighter)
    present.insert(max(0, place + places), present.pop(place))
    fight.fighters = {each.id: each for each in present} | fight.fighters
    return summary


def rewrite(fight: AnyFight, fighter: AnyFighter, status: Status, sheet: Record | None = None) -> None:
    """Give a fighter new numbers. Its state follows them, unless the GM changed the state too."""
    if sheet is None:
        headline = _("The GM adjusts {who}", who=fighter)
    else:
        headline = _("The GM edits {who}’s sheet", who=fighter)
    card = fight.card("edit", headline, fighter)
    is_wound = status.hp != fighter.status.hp
    was, ruled = fighter.status.state, status.state
    fighter.status = status
    if sheet is not None:
        fighter.version = SheetVersion(sheet)
    game_of(fight).settle(fight, fighter)
    if ruled != was:
        status.state = ruled
    if status.state != was:
        card.note(_("Now: {state}", state=game_of(fight).states[status.state]), of=EVERYONE)
    # That the GM has changed an enemy's figures is itself a secret. Its wounds and its state are not.
    card.secret = fighter.side != PARTY and not is_wound and status.state == was


def add_effect(fight: AnyFight, effect: Effect) -> None:
    bearer = fight[effect.on]
    fight.effects.append(effect)
    _effect_card(fight, effect, _("{who} gains {effect}", who=bearer, effect=effect.name))


def remove_effect(fight: AnyFight, effect: Effect) -> None:
    fight.effects.remove(effect)
    _effect_card(fight, effect, _("{effect} wears off {who}", who=fight[effect.on], effect=effect.name))


def _effect_card(fight: AnyFight, effect: Effect, headline: Text) -> None:
    fight.card("spark", headline, fight[effect.on]).secret = effect.secret


def skip(fight: AnyFight) -> None:
    fight.card("arrow", _("The GM skips a step")).secret = True
    game_of(fight).skip(fight)


def change_options(fight: AnyFight, options: Record) -> None:
    fight.card("adjust", _("The GM changes the table’s options"))
    fight.options = options


def change_library(fight: AnyFight, library: SheetVersion | None) -> Text:
    """Players are not told, since it may be an enemy's ability that changes."""
    headline = _("The GM changes the abilities")
    if fight.round:
        fight.card("spark", headline).secret = True
    fight.library = library
    return headline
