"""One casting of a spell or a psychic power, from its payment to what it leaves on each target."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rules.anima import equipment, tables
from rules.anima.actions import Attack, Cast, Casting, UsePower
from rules.anima.board import areas, measure
from rules.anima.combat import attack, checks, shields
from rules.anima.combat.blow import Blow, Projection
from rules.anima.sheet import Weapon
from rules.anima.spells import Castable, Outcome, Power, Spell, source_of
from rules.anima.state import Fight, Fighter, InForce, in_play
from rules.anima.supernatural import lasting, pools
from rules.anima.terms import GRADES, STATES, Grade
from rules.engine.abilities.common import after_damage
from rules.engine.abilities.modifiers import in_hand
from rules.engine.steps.prompts import Flow
from rules.engine.values.cards import EVERYONE, Card
from rules.engine.values.schema import MAX_NUMBER
from rules.engine.values.text import Text, _


@dataclass(frozen=True, slots=True)
class _Working:
    """A casting that has been paid for, and has succeeded."""

    caster: Fighter
    castable: Castable
    outcome: Outcome
    held: InForce
    placed: bool
    """Its area may catch the unseen, which the number of its cards must not tell."""


def name_of(caster: Fighter, castable: Castable) -> Text:
    return lasting.name_of(caster, castable.name, source_of(castable))


def living_targets(fight: Fight, caster: Fighter, action: Casting) -> list[Fighter]:
    listed = [fight[each] for each in action.listed] or [caster]
    return [each for each in listed if in_play(each)]


def unpaid(caster: Fighter, action: Casting) -> Text | None:
    castable = equipment.castable(caster, action)
    if isinstance(action, UsePower):
        return pools.TOO_FEW_POINTS if action.points > caster.status.psychic_points else None
    assert isinstance(castable, Spell)
    short = pools.price(caster, castable, action.grade).zeon > caster.status.zeon_at_hand
    return pools.TOO_LITTLE_ZEON if short else None


def blow_of(
    fight: Fight, caster: Fighter, action: Casting, outcome: Outcome, target: Fighter, earlier: int
) -> Blow:
    castable = equipment.castable(caster, action)
    spiritual, alone = (
        castable.kind == "spiritual",
        len(action.listed) == 1 and not (action.at and outcome.area),
    )
    weapon = Weapon(
        castable.name,
        0 if spiritual else outcome.damage,
        "energy" if spiritual else castable.type,
        "fired",
        source_of(castable),
        range=MAX_NUMBER,
        range_modifier=MAX_NUMBER,
    )
    shot = Attack(
        target.id,
        distance=action.distance,
        fatigue=action.fatigue,
        modifier=action.modifier,
        too_wide=action.too_wide,
    )
    if (metres := measure.metres_between(fight, caster, target)) is not None:
        point_blank = alone and metres <= tables.POINT_BLANK
        shot = replace(shot, distance=metres, shooting=["point_blank"] if point_blank else [])
    focus = action.focus if isinstance(action, UsePower) else 0
    projection = Projection(spiritual, alone, focus, action.caught if outcome.area else 1)
    return Blow(caster, target, weapon, shot, earlier, projection=projection)


def cast(
    fight: Fight, caster: Fighter, action: Casting, targets: Sequence[Fighter], earlier: int
) -> Flow[bool]:
    """The result says whether the caster may go on, as he may not after a fumble."""
    castable = equipment.castable(caster, action)
    card = _open_card(fight, caster, castable, targets)
    outcome: Outcome | None
    grade: Grade = "base"
    if isinstance(action, Cast):
        assert isinstance(castable, Spell)
        grade, outcome = action.grade, castable.by_grade[action.grade]
        innate = pools.pay_for_spell(caster, castable, grade).innate
        card.figure(_("Grade"), GRADES[grade], _("innate, so free") if innate else "", of=caster)
    else:
        assert isinstance(castable, Power)
        innate = False
        outcome = yield from checks.use_power(
            fight, caster, castable, action.boost, action.points, no_fatigue=action.no_fatigue
        )
    if outcome is None:
        card.conclude(
            _("{actor} fails to use {what}", actor=caster, what=name_of(caster, castable)), _("Failed")
        )
        return True
    held = shields.begin(fight, caster, castable, outcome, grade, innate=innate, keep=action.keep)
    working = _Working(caster, castable, outcome, held, placed=bool(action.at and outcome.area))
    reached = targets if outcome.area or isinstance(action, Cast) else targets[:1]
    if (caught := areas.in_the_area(fight, caster, action, outcome.area)) is not None:
        reached = [each for each in targets if each in caught]
    if not reached:
        card.note(_("No target is left."), of=EVERYONE)
        return True
    if castable.hostile:
        blows = [blow_of(fight, caster, action, outcome, each, earlier) for each in reached]
        return (yield from _project(fight, card, working, blows))
    if castable.kind == "defence":
        shields.stand(caster, card, held, outcome)
        return True
    for target in reached:
        own = card if len(targets) == 1 and not working.placed else _card_for(fight, working, target)
        yield from _touch(fight, own, working, target)
    return True


def _open_card(fight: Fight, caster: Fighter, castable: Castable, targets: Sequence[Fighter]) -> Card:
    what = name_of(caster, castable)
    if list(targets) == [caster]:
        return fight.card("spark", _("{actor} uses {what}", actor=caster, what=what), caster, judged=True)
    headline = _("{actor} uses {what} on {target}", actor=caster, what=what, target=targets)
    return fight.card("spark", headline, caster, *targets, judged=True)


def _card_for(fight: Fight, working: _Working, target: Fighter) -> Card:
    """Each of several targets has a card of its own."""
    fight.record.settle(fight, working.caster.id, fight.record.cards[-1])
    card = _open_card(fight, working.caster, working.castable, [target])
    card.secret = working.placed and target.hidden
    return card


def _project(fight: Fight, card: Card, working: _Working, blows: list[Blow]) -> Flow[bool]:
    fight.agenda.engaged = True
    if (total := (yield from attack.roll_attack(fight, card, blows[0]))) is None:
        return False
    for blow in blows:
        own = (
            card if len(card.targets) == 1 and not working.placed else _card_for(fight, working, blow.target)
        )
        target = blow.target
        life, stood = target.status.hp, target.active
        with in_hand(fight, blow.in_hand):
            if (yield from attack.meet(fight, own, blow, total)) and target.status.state != "dead":
                yield from _touch(fight, own, working, target)
            hurt, fell = target.status.hp < life, stood and not target.active
            yield from after_damage(fight, working.caster, target, hurt=hurt, fell=fell)
    return True


def _touch(fight: Fight, card: Card, working: _Working, target: Fighter) -> Flow[None]:
    caster, outcome, held = working.caster, working.outcome, working.held
    is_attack = working.castable.kind == "attack"
    against = outcome.against or [source_of(working.castable)]
    if outcome.resistance and (
        yield from checks.resists(fight, card, target, outcome.resistance, against, told=caster)
    ):
        if not is_attack:
            card.outcome = _("Resisted")
        return
    if not caster.active:
        return
    held.on_self |= target is caster
    lasting.affect(fight, caster, held, target, outcome.bonus, outcome.state)
    if outcome.state:
        card.note(_("{who}: {situations}", who=target, situations=STATES[outcome.state]), of=EVERYONE)
    if not is_attack and (outcome.resistance or working.castable.hostile):
        card.outcome = _("Affected")
