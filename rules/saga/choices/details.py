"""The fields that an action's tile opens: targets, weapon, distance and situation."""

import dataclasses
from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from rules.engine.abilities.rules import abilities_of
from rules.engine.board.measure import path_field
from rules.engine.state import ammunition
from rules.engine.steps.declaring import modifier_field, target_field
from rules.engine.values.cards import sum_of
from rules.engine.values.fields import Field, Flag, Group, Json, Option, Stepper, Targets, Tiles
from rules.engine.values.text import Label, _, name_of
from rules.saga import equipment, tables, totals
from rules.saga.actions import AreaAttack, Attack, Charge, FullAttack, Mode
from rules.saga.board.aiming import aim_fields
from rules.saga.choices import ability_fields, budget, proposals
from rules.saga.choices.legality import is_legal, misuse
from rules.saga.combat import force, options
from rules.saga.state import Fight, Fighter, Turn, in_play
from rules.saga.weapons import Weapon

MODES: dict[Mode, Label] = {
    "fly": _("Flying"),
    "climb": _("Climbing"),
    "swim": _("Swimming"),
    "other": _("Other speed"),
}
_COVERS = [
    Option(None, _("None")),
    Option("normal", _("Cover"), cost="+5"),
    Option("improved", _("Improved cover"), cost="+10"),
    Option("total", _("Total cover")),
]
_CONCEALMENTS = [
    Option(None, _("None")),
    Option("normal", _("Concealment"), cost="−2"),
    Option("total", _("Total concealment"), cost="−5"),
]


def foes_first(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Everyone can be a target: standing enemies first, and oneself last."""
    return sorted(
        filter(in_play, fight.present),
        key=lambda other: (other.side == fighter.side, other is fighter, not other.active),
    )


def patients(fight: Fight, fighter: Fighter, *, living: bool) -> list[Fighter]:
    """Allies first, the worst hurt at their head. Enemies are not ranked, as their wounds are secret."""
    return sorted(
        (other for other in fight.present if in_play(other) and other.sheet.living == living),
        key=lambda other: other.status.hp / other.sheet.hp if other.side == fighter.side else 2,
    )


def attack(fight: Fight, fighter: Fighter, turn: Turn) -> list[Field]:
    best = proposals.best_attack(fight, fighter, single=True)
    bursts = "burst_fire" in abilities_of(fight, fighter)
    usable = [
        each
        for each in equipment.held_weapons(fighter)
        if not misuse(each, area=False) or (bursts and each.autofire)
    ]
    proposed = [fight[best.target]] if isinstance(best, Attack) else []
    if proposed:
        target = proposed[0]
        usable.sort(key=lambda each: not is_legal(fight, fighter, Attack(target=target.id, weapon=each.name)))
    weapons = _weapons(fight, fighter, turn, usable, Attack(target=(proposed or [fighter])[0].id))
    return [*strike(fight, fighter, proposed, weapons), ability_fields.manoeuvre_field(fight, fighter)]


def charge(fight: Fight, fighter: Fighter, turn: Turn) -> list[Field]:
    fires = totals.amount(fight, fighter, "charging_fire") > 0
    usable = [
        each
        for each in equipment.held_weapons(fighter)
        if (each.melee or fires) and not misuse(each, area=False)
    ]
    first = next((each.name for each in usable if not ammunition.lacks(fighter, each)), None)
    proposed = proposals.proposed(fight, fighter, lambda who: Charge(target=who, weapon=first))
    weapons = _weapons(fight, fighter, turn, usable, Charge(target=(proposed or [fighter])[0].id))
    return strike(fight, fighter, proposed, weapons, melee=not fires)


def full_attacks(fight: Fight, fighter: Fighter) -> list[tuple[Label, dict[str, Json]]]:
    """The sheet's own, then those that options give."""
    ways: list[tuple[Label, dict[str, Json]]] = [
        (_routine_label(fighter, number), {"routine": number}) for number in fighter.sheet.routines
    ]
    return [*ways, *ability_fields.volleys(fight, fighter, fighter)]


def full_attack(
    fight: Fight, fighter: Fighter, turn: Turn, ways: list[tuple[Label, dict[str, Json]]]
) -> list[Field]:
    """The first that reaches someone comes first."""
    tiles, reached = list[Option](), list[list[Fighter]]()
    for label, keys in ways:
        aimed = partial(_full_attack, keys)
        reached.append(proposals.proposed(fight, fighter, aimed))
        more = ability_fields.option_fields(fight, fighter, turn, aimed((reached[-1] or [fighter])[0].id), 0)
        tiles.append(Option(keys, label, fields=more))
    order = sorted(range(len(tiles)), key=lambda place: not reached[place])
    is_plain = len(tiles) == len(fighter.sheet.routines) == 1 and not tiles[0].fields
    choice = None if is_plain else Tiles("", _("Full attack"), [tiles[each] for each in order], compact=True)
    return strike(fight, fighter, reached[order[0]], choice)


def _full_attack(keys: Mapping[str, Json], target: str) -> FullAttack:
    return FullAttack(target=target, **keys)


def strike(
    fight: Fight, fighter: Fighter, proposed: list[Fighter], weapon: Field | None, *, melee: bool = False
) -> list[Field]:
    nearest = fight.board.by_distance(fighter, fight.sides().facing(fighter.side)) if fight.board else []
    others = [other for other in dict.fromkeys(nearest + foes_first(fight, fighter)) if other is not fighter]
    shoots = not melee and any(not each.melee for each in fighter.sheet.weapons)
    fences = melee or not shoots or any(each.melee for each in fighter.sheet.weapons)
    return [
        target_field(others, proposed),
        *([weapon] if weapon else []),
        _distance(folded=not shoots),
        Flag("flanking", _("Flanking"), folded=not fences),
        Flag("into_melee", _("Into melee"), folded=not shoots),
        Tiles("cover", _("Cover"), _COVERS, compact=True, gm=True, folded=True),
        Tiles("concealment", _("Concealment"), _CONCEALMENTS, compact=True, gm=True, folded=True),
        *roll_fields(fight, fighter),
    ]


def area(fight: Fight, fighter: Fighter, uses: list[Option]) -> list[Field]:
    targets = foes_first(fight, fighter)
    covers = [Tiles(each.id, _("{who}", who=each), _COVERS, compact=True) for each in targets]
    return [
        *aim_fields(fight, fighter),
        Targets("targets", _("Everyone in the area"), targets, many=True, optional=True),
        Tiles("", _("Weapon"), uses, compact=True),
        _distance(folded=False),
        Group("cover", _("Cover"), covers, gm=True, folded=True),
        *roll_fields(fight, fighter),
    ]


def area_uses(fight: Fight, fighter: Fighter, turn: Turn) -> list[Option]:
    """Whatever explodes, then autofire. A thrown weapon may be a grenade that its sheet does not mark."""
    uses = []
    whirls = abilities_of(fight, fighter).named("whirlwind_attack")
    for weapon in sorted(equipment.held_weapons(fighter), key=lambda weapon: not weapon.spreads):
        name, keys = _weapon_label(fighter, weapon), {"weapon": weapon.name}
        if weapon.can_autofire:
            label = _("{weapon}, on autofire", weapon=name)
            empty = ammunition.lacks(fighter, weapon, tables.AUTOFIRE_SHOTS)
            use = Option(keys | {"autofire": True}, label, hint=_("2 × 2 squares, at −5"), barred=empty)
        elif weapon.area or weapon.range == "thrown":
            use = Option(keys, name, barred=misuse(weapon, area=True) or ammunition.lacks(fighter, weapon))
        elif weapon.melee and whirls:
            whirl = whirls[0].ability
            label = _("{name} ({detail})", name=whirl.name, detail=name)
            use = Option(
                keys | {"manoeuvre": name_of(whirl.name)},
                label,
                barred=budget.why_unaffordable(turn, "full_round"),
            )
        else:
            continue
        if options.has_own(fight, fighter):
            use = dataclasses.replace(
                use, fields=ability_fields.option_fields(fight, fighter, turn, AreaAttack(weapon=weapon.name))
            )
        uses.append(use)
    return uses


def _weapons(
    fight: Fight, fighter: Fighter, turn: Turn, usable: list[Weapon], action: Attack | Charge
) -> Field:
    """Each opens the options that it can use."""
    folded = sum(each in fighter.sheet.weapons for each in usable) < 2
    if not options.has_own(fight, fighter):
        plain = [
            Option(each.name, _weapon_label(fighter, each), barred=ammunition.lacks(fighter, each))
            for each in usable
        ]
        return Tiles("weapon", _("Weapon"), plain, compact=True, folded=folded)
    tiles = [
        Option(
            {"weapon": each.name},
            _weapon_label(fighter, each),
            barred=ammunition.lacks(fighter, each),
            fields=ability_fields.option_fields(fight, fighter, turn, replace(action, weapon=each.name)),
        )
        for each in usable
    ]
    return Tiles(
        "", _("Weapon"), tiles, compact=True, folded=folded and not any(each.fields for each in tiles)
    )


def _weapon_label(fighter: Fighter, weapon: Weapon) -> Label:
    return ammunition.with_count(_with_setting(fighter, weapon), fighter, weapon)


def _with_setting(fighter: Fighter, weapon: Weapon) -> Label:
    if not equipment.is_switched(fighter, weapon):
        return equipment.title(weapon)
    if weapon.stun_setting:
        return _("{weapon} (stun)", weapon=weapon.name)
    return _("{weapon} (ion)", weapon=weapon.name)


def _routine_label(fighter: Fighter, routine: int) -> Label:
    blows = []
    for line in fighter.sheet.lines(routine):
        weapon = equipment.weapon(fighter, line.weapon)
        bonus = sum_of(equipment.attack_bonus(fighter.sheet, weapon)) + line.modifier
        blows.append(_("{weapon} {bonus:+}", weapon=equipment.title(weapon), bonus=bonus))
    return _("{items}", items=blows)


def _distance(*, folded: bool) -> Field:
    return Stepper("distance", _("Distance in squares"), low=0, initial=1, folded=folded)


def roll_fields(fight: Fight, fighter: Fighter) -> list[Field]:
    lacking = force.lacks_point(fight, fighter) is not None
    then: Sequence[Option] = (
        [Option(None, _("Go on with the turn")), Option("end", _("Stop there"))]
        if fighter.player
        else [Option(None, _("Play by default")), Option("ask", _("Ask me again"))]
    )
    fallen = [each.id for each in fight.present if in_play(each) and not each.active]
    return [
        *([Flag("finishing", _("Strike the fallen"), folded=True, against=fallen)] if fallen else []),
        Flag("force_point", _("Spend a Force Point"), gm=lacking, folded=lacking),
        modifier_field(),
        Tiles("then", _("Afterwards"), then, compact=True, folded=not fighter.player),
    ]


def movement(fight: Fight, fighter: Fighter) -> list[Field]:
    fields: list[Field] = [
        *path_field(fight, fighter),
        Stepper(
            "distance", _("Distance in squares"), low=0, initial=min(1, totals.speed(fight, fighter) // 2)
        ),
        Stepper("diagonals", _("Of which diagonal"), low=0, folded=True),
    ]
    modes = [Option(mode, label) for mode, label in MODES.items() if getattr(fighter.sheet.speeds, mode)]
    if modes:
        fields.append(Tiles("mode", _("Speed"), [Option(None, _("On the ground")), *modes], compact=True))
    return fields
