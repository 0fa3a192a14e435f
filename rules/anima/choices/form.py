"""The declaration's form: a move, an action, then as many more as the fighter has."""

from dataclasses import replace
from functools import partial
from math import inf

from rules.anima import equipment, tables
from rules.anima.actions import MAX_ATTACKS, Attack
from rules.anima.choices import legality, proposals
from rules.anima.choices.casting_form import CastingForm
from rules.anima.combat.traits import CHECKS
from rules.anima.sheet import FISTS, Sheet, Weapon
from rules.anima.state import Fight, Fighter, in_play
from rules.anima.terms import MANOEUVRES, PARTS, SHOOTING
from rules.engine import checks
from rules.engine.abilities.options import options_field
from rules.engine.board.approach import nearest_enemies
from rules.engine.board.measure import path_field
from rules.engine.state import ammunition
from rules.engine.steps import leaving
from rules.engine.steps.declaring import modifier_field, target_field
from rules.engine.steps.rounds import slot_of
from rules.engine.values.fields import (
    Actions,
    Chips,
    Field,
    Flag,
    LazyFields,
    Option,
    Stepper,
    Targets,
    Tiles,
    Words,
)
from rules.engine.values.schema import MAX_NAME_LENGTH, MAX_NUMBER
from rules.engine.values.text import Text, _

_SHORT_LIST = 12
_NONE = Option(None, _("None"))


def _signed(value: int) -> Text:
    return _("{value:+}", value=value)


_AIM = Tiles(
    "aim",
    _("Aimed blow"),
    [_NONE, *(Option(part, PARTS[part], cost=_signed(cost)) for part, cost in tables.AIMS.items())],
    compact=True,
    folded=True,
)
_MANOEUVRE = Tiles(
    "manoeuvre",
    _("Manoeuvre"),
    [
        _NONE,
        *(Option(each, MANOEUVRES[each], cost=_signed(cost)) for each, cost in tables.MANOEUVRES.items()),
    ],
    compact=True,
    folded=True,
)
_SHOOTING = Chips(
    "shooting",
    _("Conditions of the shot"),
    [Option(each, SHOOTING[each], cost=_signed(value)) for each, value in tables.SHOOTING.items()],
    gm=True,
    folded=True,
)
_OUTFLANK = Flag("outflank", _("Outflank first"), hint=_("Opposed acrobatics, at no penalty"), folded=True)
_FINISH = Flag("finish", _("Strike even the fallen"), folded=True)
_TOO_WIDE = Flag("too_wide", _("Too wide to dodge"), gm=True, folded=True)
_MODIFIER = modifier_field(step=5)
_OTHER = Option(
    {"do": "other"},
    _("Other"),
    icon="more",
    fields=[
        Words("name", _("What is it?"), longest=MAX_NAME_LENGTH),
        Flag("passive", _("It is a passive action"), hint=_("It takes no action and no penalty")),
    ],
)
_WAYS_OUT = [Option({"do": "flee"}, leaving.FLEE), Option({"do": "yield"}, leaving.YIELD)]
_LEAVE = Option({}, _("Flee or yield"), icon="flag", fields=[Tiles("", "", _WAYS_OUT, compact=True)])


def turn_form(fight: Fight, fighter: Fighter) -> Field:
    sheet = fighter.sheet
    gifts = CastingForm(fight, fighter) if sheet.gifted else None
    move, attack, *actions = _actions(fight, fighter)
    check = Option(
        {"do": "check"}, checks.CHECK, icon="dice", fields=LazyFields(partial(_check, fight, fighter))
    )
    # Behind one tile, so that a phone shows the targets without scrolling.
    rarer = Option(
        {}, _("Other actions"), icon="more", fields=[Tiles("", "", [check, *_WAYS_OUT, _OTHER], compact=True)]
    )
    castings = (
        list(gifts.actions(_targets(fight, fighter), [_fatigue(fighter), _FINISH, _TOO_WIDE, _MODIFIER]))
        if gifts
        else []
    )
    # One more than the rules allow: it holds a free move, or what the GM lets through.
    places = equipment.actions_allowed(sheet, fight.options.edition)
    # A long list of spells is repeated only once, to keep the page light.
    casting_places = 1 if len(sheet.spells) + len(sheet.powers) > _SHORT_LIST else 3
    later = [
        Tiles(
            "",
            _("Then"),
            [
                _NONE,
                attack,
                *(castings if place < casting_places else ()),
                *actions,
                _OTHER,
                move,
                *([] if place else [check, _LEAVE]),
            ],
            compact=True,
            folded=True,
        )
        for place in range(places)
    ]
    return Actions(
        "",
        "",
        [
            Tiles("", _("First"), [Option(None, _("Stay put")), move], compact=True),
            Tiles(
                "",
                _("Action"),
                [attack, *castings, *actions, rarer, Option(None, _("Nothing"), icon="wait")],
            ),
            *(gifts.standing(_fatigue(fighter)) if gifts else ()),
            *later,
        ],
    )


def _targets(fight: Fight, fighter: Fighter) -> list[Fighter]:
    fallen = [
        each for each in fight.present if each.side != fighter.side and in_play(each) and not each.active
    ]
    return list(dict.fromkeys([*fight.enemies(fighter), *fallen, *_declared_targets(fight, fighter)]))


def _actions(fight: Fight, fighter: Fighter) -> list[Option]:
    standing, targets = list(fight.enemies(fighter)), _targets(fight, fighter)
    fatigue = _fatigue(fighter)
    in_reach = proposals.targets_in_reach(fight, fighter)
    attack = [
        target_field(targets, in_reach),
        _weapons(fight, fighter),
        *options_field(fight, fighter),
        _AIM,
        _MANOEUVRE,
        fatigue,
        _OUTFLANK,
        _FINISH,
        *_shooting(fighter, standing),
        _TOO_WIDE,
        _MODIFIER,
    ]
    distance = Stepper("distance", _("Distance (m)"), 0, MAX_NUMBER, decimal=True, hint=_reach(fighter.sheet))
    return [
        Option({"do": "move"}, _("Move"), icon="move", fields=[*path_field(fight, fighter), distance]),
        Option(
            {"do": "attack"},
            _("Attack"),
            icon="sword",
            barred=equipment.cannot_attack(fighter),
            fields=attack,
        ),
        Option(
            {"do": "total_defence"},
            _("Total defence"),
            icon="shield",
            cost=_signed(tables.SITUATIONS["total_defence"].parry),
        ),
        Option(
            {"do": "disengage"},
            _("Break away"),
            icon="flee",
            fields=[
                Targets("target", _("Opponent"), standing, proposed=nearest_enemies(fight, fighter)),
                fatigue,
            ],
        ),
    ]


def _check(fight: Fight, fighter: Fighter) -> list[Field]:
    listed = [replace(each, value={"skill": each.value}) for each in CHECKS.options(fight, fighter)]
    other = Option({}, _("Another skill"), fields=[Words("skill", _("Skill"), longest=MAX_NAME_LENGTH)])
    return [
        Tiles("", _("Skill"), [*listed, other], compact=True),
        checks.difficulty_field(80, step=10),
        _MODIFIER,
    ]


def _declared_targets(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """They stay on the form once they are dead, so that a lapsed attack reopens as it was declared."""
    slot = slot_of(fight.agenda.slots, fighter)
    turn = slot.turn if slot and slot.turn else []
    return [fight[action.target] for action in turn if isinstance(action, Attack)]


def _reach(sheet: Sheet) -> Text:
    if (full := tables.full_move(sheet.agility)) == inf:
        return _("Any distance is free")
    return _("{free} m free, up to {full} m as an action", free=tables.free_move(sheet.agility), full=full)


def _fatigue(fighter: Fighter) -> Field:
    spending = [
        Option(
            points,
            str(points),
            cost=_signed(points * tables.FATIGUE_BONUS),
            barred=legality.too_tiring(fighter, points),
        )
        for points in range(1, tables.FATIGUE_A_ROUND + 1)
    ]
    return Tiles("fatigue", _("Fatigue points"), [_NONE, *spending], compact=True, folded=True)


def _weapons(fight: Fight, fighter: Fighter) -> Field:
    in_hand = equipment.in_hand(fighter)
    weapons = sorted(fighter.sheet.weapons, key=lambda weapon: weapon is not in_hand)
    if not any(weapon.melee for weapon in equipment.held(fighter)) and all(
        w.name != FISTS.name for w in weapons
    ):
        weapons.append(FISTS)
    options = [
        Option(
            {"weapon": weapon.name},
            ammunition.with_count(weapon.title, fighter, weapon),
            barred=legality.against_lost_weapon(fighter, weapon) or ammunition.lacks(fighter, weapon),
            fields=[*_attacks(fight, fighter, weapon), *_distance(weapon)],
        )
        for weapon in weapons
    ]
    return Tiles("", _("Weapon"), options, compact=True)


def _attacks(fight: Fight, fighter: Fighter, weapon: Weapon) -> list[Field]:
    edition = fight.options.edition
    allowed = equipment.attacks_allowed(fighter.sheet, edition, weapon)
    # A technique may be declared beside the attack, so only the whole turn can be held against these.
    by_ki = 0 if weapon.projected else sum(each.extra_attacks for each in fighter.sheet.techniques)
    free = equipment.extra_attacks(fighter, weapon)
    extra = [
        Option(
            attacks,
            str(attacks),
            cost=_signed(tables.extra_attacks(edition, weapon.size, max(1, attacks - free))),
            barred=legality.too_many_attacks(fight, fighter, weapon, attacks)
            if attacks > allowed + by_ki
            else ammunition.lacks(fighter, weapon, attacks),
        )
        for attacks in range(2, min(allowed + by_ki + 1, MAX_ATTACKS) + 1)
    ]
    return [Tiles("attacks", _("Attacks"), [Option(1, "1"), *extra], compact=True, gm=allowed + by_ki == 1)]


def _distance(weapon: Weapon) -> list[Field]:
    if weapon.melee:
        return []
    hint = _(
        "Point blank up to 1 m, effective up to {effective} m, maximum {maximum} m",
        effective=weapon.effective_range,
        maximum=weapon.range,
    )
    usual = int(equipment.usual_distance(weapon))
    return [Stepper("distance", _("Distance (m)"), 0, MAX_NUMBER, usual, decimal=True, hint=hint)]


def _shooting(fighter: Fighter, enemies: list[Fighter]) -> list[Field]:
    if all(weapon.melee for weapon in fighter.sheet.weapons):
        return []
    return [
        Targets("volley", _("Volley: further targets"), enemies, many=True, optional=True, folded=True),
        _SHOOTING,
    ]
