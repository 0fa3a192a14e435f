"""The parts of a turn's form that abilities add: an attack's chips, and a tile for each action."""

from collections.abc import Iterator
from functools import partial

from rules.engine.abilities.definitions import Held
from rules.engine.abilities.rules import abilities_of, context_of, known_abilities
from rules.engine.abilities.uses import uses_left
from rules.engine.board.measure import area_field
from rules.engine.steps.declaring import in_sequence
from rules.engine.values.fields import (
    Chips,
    Field,
    Flag,
    Group,
    Json,
    LazyFields,
    Option,
    Stepper,
    Targets,
    Tiles,
)
from rules.engine.values.text import Label, Refusal, _, name_of, secret
from rules.engine.values.validation import convert
from rules.saga import equipment, names
from rules.saga.abilities.catalogue import CHOICES, OUTSIDE_FIGHTS
from rules.saga.abilities.operations import spent_powers
from rules.saga.actions import Action, AreaAttack, FullAttack, Strike, UsePower
from rules.saga.choices import budget, requirements
from rules.saga.combat import force, options
from rules.saga.combat.powers import GROUPS, Casting
from rules.saga.combat.reactions import uses_words
from rules.saga.state import Fight, Fighter, Turn, in_play
from rules.saga.weapons import UNARMED

MAX_OFFERED = 12
_ONE_TARGET = frozenset({"other", "ally", "far"})
MAX_SECOND_WEAPONS = 2


def option_fields(
    fight: Fight, fighter: Fighter, turn: Turn, action: Strike | AreaAttack, line: int | None = None
) -> list[Field]:
    """The options that this weapon can use now."""
    chips, steppers = list[Option](), list[Field]()
    for held in options.usable(fight, fighter, action, line):
        ability, name = held.ability, name_of(held.ability.name)
        if {"manoeuvre", "volley"}.intersection(ability.traits):
            continue
        if "whole_turn" in ability.traits and (
            isinstance(action, AreaAttack) or budget.why_unaffordable(turn, "full_round")
        ):
            continue
        if "with_force_point" in ability.traits and force.lacks_point(fight, fighter):
            continue
        if most := options.most(fight, fighter, held):
            steppers.append(Stepper(name, ability.name, 0, most, hint=ability.text))
        else:
            chips.append(Option(name, ability.name, hint=ability.text))
    return [
        *([Chips("using", _("Attack options"), chips)] if chips else []),
        *([Group("amounts", "", steppers)] if steppers else []),
    ]


def manoeuvre_field(fight: Fight, fighter: Fighter) -> Field:
    """What an attack can do in place of damage."""
    choices = [Option(None, _("Damage"))]
    for held in abilities_of(fight, fighter).with_trait("manoeuvre"):
        ability = held.ability
        if ability.choice != "ally":
            choices.append(Option(name_of(ability.name), ability.name))
            if ability.choice == "their_weapon":
                choices += [Option(text, label) for text, label in _disarmings(fight, fighter, ability.name)]
            continue
        allies = sorted(
            (each for each in fight.allies(fighter) if each is not fighter), key=lambda each: each.hidden
        )
        choices += [
            Option(names.write(name_of(ability.name), each.id), _("Aid {who}", who=each))
            for each in allies[:MAX_OFFERED]
        ]
    return Tiles("manoeuvre", _("Instead of damage"), choices, compact=True, folded=True)


def _disarmings(fight: Fight, fighter: Fighter, name: Label) -> list[tuple[str, Label]]:
    """Each weapon that is not its holder's first. Players do not learn what an enemy carries."""
    ways: dict[str, Label] = {}
    for foe in fight.enemies(fighter):
        for weapon in [each for each in foe.sheet.weapons if each.name not in {*foe.status.dropped, UNARMED}][
            1:
        ]:
            label = secret(_("{name} ({detail})", name=name, detail=weapon.name), "numbers", foe)
            ways.setdefault(names.write(name_of(name), weapon.name), label)
    return list(ways.items())[:MAX_OFFERED]


def footnote(fight: Fight, fighter: Fighter) -> Label:
    """What has no tile: the uses left of its reactions, and the reminders that bear on a fight."""
    known, loadout = known_abilities(fight), abilities_of(fight, fighter)
    parts: list[Label] = [
        _("{name} ({detail})", name=each.ability.name, detail=uses_words(left))
        for each in loadout
        if each.ability.triggers and each.ability.per != "round"
        if (left := uses_left(context_of(fight, fighter, each))) is not None
    ]
    listed = ((text, names.read(text, known).id) for text in fighter.sheet.abilities)
    if reminders := [text for text, name in listed if name not in known and name not in OUTSIDE_FIGHTS]:
        parts.append(_("Not played, for the GM to settle: {names}", names=reminders))
    return in_sequence(parts) if parts else ""


def reword(fight: Fight, fighter: Fighter, answer: Json) -> Json:
    """A script's `using` and `targets`, as the form's chips, steppers and tiles hold them."""
    try:
        action = convert(answer, Action)  # type: ignore[arg-type, var-annotated]
        if isinstance(action, UsePower):
            return answer | _power_keys(Casting.of(fight, fighter, action))
        if isinstance(action, Strike | AreaAttack) and action.using:
            return answer | _option_keys(fight, fighter, action)
    except Refusal:
        pass
    return answer


def _power_keys(casting: Casting) -> dict[str, Json]:
    name, targets = names.write(name_of(casting.held.ability.name), casting.choice), casting.action.targets
    if not targets or casting.activity.targets not in {*_ONE_TARGET, "one_or_two"}:
        return {"power": name}
    return {"power": name, "target": targets[-1], "hurled": targets[0] if targets[1:] else None}


def _option_keys(fight: Fight, fighter: Fighter, action: Strike | AreaAttack) -> dict[str, Json]:
    weapon = equipment.weapon(fighter, action.weapon)
    keys: dict[str, Json] = {"weapon": weapon.name, "using": [], "amounts": {}}
    for option, text in equipment.options_named(fight, action).items():
        for ability in (each.ability for each in abilities_of(fight, fighter).named(option)[:1]):
            name = names.write(name_of(ability.name), names.bracketed(text) if ability.everyone else "")
            if ability.most:
                keys["amounts"][name_of(ability.name)] = names.read(text).times or 1
            elif "volley" in ability.traits:
                keys["volley"] = sorted([*keys.get("volley", ()), name], key=lambda each: "(" in each)
            elif "manoeuvre" in ability.traits or ability.id == "whirlwind_attack":
                keys["manoeuvre"] = name
            else:
                keys["using"].append(name)
    return keys


def action_tiles(
    fight: Fight, fighter: Fighter, turn: Turn, foes_first: list[Fighter], roll_fields: list[Field]
) -> Iterator[tuple[Held, Option]]:
    for held in abilities_of(fight, fighter).actions:
        ability, activity = held.ability, held.ability.action
        assert activity
        name = name_of(ability.name)
        casting = Casting(fight, fighter, held, activity, UsePower(power=name), "", [])
        casting.targets = [each for each in foes_first if casting.holds(each)]
        lack = requirements.lacks(casting)
        if ability.everyone and lack:
            continue
        choices = _choices(casting, name)
        make = partial(_action_fields, casting, choices, foes_first, roll_fields)
        left = uses_left(casting.context())
        price: Label = budget.PRICES.get(activity.cost or "standard", "")
        if left is not None:
            price = _("{cost} · ×{left}", cost=price, left=left)
        yield (
            held,
            Option(
                {"do": "power"} if choices else {"do": "power", "power": name},
                ability.name,
                icon="spark",
                hint=ability.text,
                cost=price,
                barred=budget.why_unaffordable(turn, activity.cost or "standard") or lack,
                fields=make() if activity.targets == "self" else LazyFields(make),
            ),
        )


def _action_fields(
    casting: Casting, choices: list[Option], foes_first: list[Fighter], roll_fields: list[Field]
) -> list[Field]:
    choice = [Tiles("", _("Choice"), choices, compact=True)] if choices else []
    return [*choice, *_targets(casting, foes_first), *_roll_fields(casting, roll_fields)]


def _choices(casting: Casting, name: str) -> list[Option]:
    kind = casting.held.ability.choice
    if kind in requirements.REGAINS:
        spent = [each.ability.name for each in spent_powers(casting.fight, casting.user, kind)]
        return [Option({"power": names.write(name, name_of(each))}, each) for each in spent]
    if kind == "their_weapon":
        ways = [
            (name, _("Its first weapon")),
            *_disarmings(casting.fight, casting.user, casting.held.ability.name),
        ]
        return [Option({"power": text}, label) for text, label in ways]
    return [
        Option({"power": names.write(name, word)}, label) for word, label in CHOICES.get(kind, {}).items()
    ]


def _targets(casting: Casting, foes_first: list[Fighter]) -> list[Field]:
    whom, user = casting.activity.targets, casting.user
    if whom == "self":
        return []
    if whom == "any":
        order = foes_first if casting.activity.against else foes_first[::-1]
        return [Targets("targets", _("Targets"), order, many=True, optional=True)]
    others = [each for each in foes_first if each is not user and in_play(each)]
    if whom in GROUPS:
        side = [each for each in others if (each.side != user.side) == (whom == "enemies")]
        hint: Label = _("With nobody ticked, all who are in range")
        return [Targets("targets", _("Targets"), side, many=True, optional=True, hint=hint, folded=True)]
    if whom == "ally":
        others.sort(key=lambda each: each.status.hp / each.sheet.hp if each.side == user.side else 2)
    meant = [
        each
        for each in casting.targets + others
        if (each.side == user.side) == (whom == "ally") and not each.hidden
    ]
    if whom in _ONE_TARGET:
        return [Targets("target", _("Target"), others, proposed=meant)]
    if whom == "one_or_two":
        hint = _("With nobody chosen, a loose object")
        hurled = Targets("hurled", _("Hurl someone at it"), others, optional=True, hint=hint, folded=True)
        return [Targets("target", _("Target"), others, proposed=meant), hurled]
    cone = area_field(casting.fight, user) if casting.has("area") and casting.activity.reach else []
    return [*cone, Targets("targets", _("Targets"), others, many=True, proposed=meant)]


def _roll_fields(casting: Casting, roll_fields: list[Field]) -> list[Field]:
    fields = [each for each in roll_fields if casting.activity.check or each.name == "then"]
    if casting.has("boost") and not force.lacks_point(casting.fight, casting.user):
        fields.insert(0, Flag("boost", _("Boost with a Force Point")))
    return fields


def volleys(fight: Fight, fighter: Fighter, target: Fighter) -> Iterator[tuple[Label, dict[str, Json]]]:
    """The full attacks that options give, each with its name and its keys."""
    held = [each for each in equipment.held_weapons(fighter) if not each.spreads]
    armed = [each for each in held if each in fighter.sheet.weapons]
    for weapon in held:
        probe = FullAttack(target=target.id, weapon=weapon.name, using=["Second Weapon"])
        repeats = [
            each.ability.name
            for each in options.usable(fight, fighter, probe, 0)
            if "volley" in each.ability.traits and not each.ability.everyone
        ]
        seconds = (
            [each for each in armed if each is not weapon][:MAX_SECOND_WEAPONS] if weapon in armed else []
        )
        if weapon.includes and equipment.volley(
            fighter, FullAttack(target=target.id, weapon=weapon.name)
        ) != fighter.sheet.lines(None):
            yield equipment.title(weapon), {"weapon": weapon.name, "volley": []}
            continue
        for repeat in (None, *repeats):
            label = (
                _("{name} ({detail})", name=repeat, detail=equipment.title(weapon))
                if repeat
                else equipment.title(weapon)
            )
            named = [name_of(repeat)] if repeat else []
            if repeat:
                yield label, {"weapon": weapon.name, "volley": named}
            for second in seconds:
                keys = {"weapon": weapon.name, "volley": [*named, names.write("Second Weapon", second.name)]}
                yield _("{items}", items=[label, second.name]), keys
