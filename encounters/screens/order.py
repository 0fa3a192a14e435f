"""The order of play, a row for each fighter that the viewer can see."""

from msgspec import Struct

from encounters.store.loaded import Snapshot
from encounters.visibility.lens import Lens, SeenFighter
from encounters.visibility.summaries import FighterSummary
from rules.engine.game import game_of
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter, Effect
from rules.engine.steps.rounds import Slot
from rules.engine.values.cards import Gauge
from rules.engine.values.text import Label, _, _n


class Tag(Struct, frozen=True):
    label: Label
    detail: Label = ""
    secret: bool = False
    personal: bool = False
    """It says nothing of a group that its bearer is folded into."""


class OrderRow(Struct):
    face: SeenFighter
    health: Label
    life: Gauge | None
    active: bool
    intent: Label
    tags: list[Tag]
    score: int | None = None
    turn: str = ""
    """One of now, later and done; or, while declaring, ready and deciding."""


def units(snapshot: Snapshot, lens: Lens) -> list[OrderRow]:
    fight = snapshot.fight
    places = _places(fight, lens)
    declaring = {asked.question.who.id: asked for asked in snapshot.attempt.asked if asked.sealed}
    acting = None
    if snapshot.loaded.running and not snapshot.attempt.over:
        acting = next((who for who, slot in places.items() if not slot.done), None)
    unplaced = [each.id for each in fight.present if each.id not in places and lens.sees(each.id)]
    if snapshot.loaded.encounter.is_free_play:
        # With no order of play to hold a place in, what waits under the fog is not listed.
        unplaced = [who for who in unplaced if lens.watches(who)]
    rows = []
    for who in (*places, *unplaced):
        unit = row_of(fight, lens, fight[who], snapshot.summaries[who])
        if slot := places.get(who):
            private = slot.private_score if lens.knows(who) else None
            unit.score = slot.score if slot.score is not None and _score_is_told(lens, who) else private
            unit.turn = "now" if who == acting else "done" if slot.done else "later"
        if who in declaring:
            unit.turn = "deciding" if declaring[who].awaited else "ready"
        rows.append(unit)
    return rows


def _score_is_told(lens: Lens, who: str) -> bool:
    return lens.knows(who) or not lens.secret_rolls


def _places(fight: AnyFight, lens: Lens) -> dict[str, Slot]:
    """Each fighter at its next slot, or its last if all are done."""
    places: dict[str, Slot] = {}
    for slot in game_of(fight).slots(fight):
        if (
            lens.sees(slot.who)
            and not fight[slot.who].gone
            and (slot.who not in places or places[slot.who].done)
        ):
            places.pop(slot.who, None)
            places[slot.who] = slot
    return places


def row_of(fight: AnyFight, lens: Lens, fighter: AnyFighter, summary: FighterSummary) -> OrderRow:
    tags = [Tag(text) for text in lens.notes(summary.tags)]
    # An ability may leave several effects, which read as one.
    effects = {
        effect.ability or place: effect
        for place, effect in enumerate(fight.effects)
        if effect.on == fighter.id and (lens.gm or not effect.secret) and lens.whole(effect.name) is not None
    }
    tags += [effect_tag(fight, lens, effect) for effect in effects.values()]
    identity = lens.identities[fighter.id]
    if lens.gm and (known_as := identity.mask or fighter.mask or identity.alias):
        tags.insert(0, Tag(_("Known as “{mask}”", mask=known_as), secret=True, personal=True))
    if fighter.hidden:
        tags.insert(0, Tag(_("Not yet seen") if fighter.unseen else _("Hidden"), secret=True))
    return OrderRow(
        face=lens.face(fighter.id),
        health=summary.health,
        life=summary.gauges[0] if lens.knows(fighter.id) else None,
        active=fighter.active,
        intent=(lens.watches(fighter.id) and lens.whole(summary.intent)) or "",
        tags=tags,
    )


def effect_tag(fight: AnyFight, lens: Lens, effect: Effect) -> Tag:
    detail: Label = ""
    if effect.last_round is not None and lens.knows(effect.on):
        left = effect.last_round - max(fight.round, effect.first_round, 1) + (not effect.owner)
        detail = _n("{n} round left", "{n} rounds left", left) if left > 0 else _("ends this round")
    return Tag(lens.text(effect.name), detail, effect.secret)
