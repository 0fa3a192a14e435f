"""Why an attack's options, or an ability used as an action, are illegal. Only its owner's side reads this."""

from collections.abc import Iterator

from rules.engine.abilities.definitions import id_of
from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.rules import abilities_of, context_of
from rules.engine.abilities.uses import has_use
from rules.engine.values.text import Label, Refusal, Text, _
from rules.saga import equipment, names
from rules.saga.abilities.catalogue import CHOICES
from rules.saga.abilities.operations import to_regain
from rules.saga.actions import AreaAttack, FullAttack, Strike
from rules.saga.board import tactics
from rules.saga.combat import force, manoeuvres, options
from rules.saga.combat.powers import GROUPS, Casting
from rules.saga.state import Fight, Fighter, in_play

REGAINS = frozenset({"force_power", "telekinetic"})
_NO_WEAPON = _("The target holds no such weapon.")
_SECOND_POINT = _("Only one Force Point a round can add to a roll.")


def against_options(fight: Fight, actor: Fighter, action: Strike | AreaAttack) -> Iterator[Text]:
    lines: list[int | None] = (
        [*range(len(equipment.volley(actor, action)))] if isinstance(action, FullAttack) else [None]
    )
    written = equipment.options_named(fight, action)
    first = equipment.wielded(actor, action, lines[0])
    if not written and not first.includes:
        return
    attacks = [equipment.in_hand(fight, actor, action, line) for line in lines]
    loadout = abilities_of(fight, actor)
    for name, text in written.items():
        held = next((each for each in loadout.named(name) if each.ability.option), None)
        if held is None:
            raise Refusal(_("This sheet has no option named “{name}”.", name=text))
        ability, amount = held.ability, names.read(text).times
        concerned = attacks[:1] if "volley" in ability.traits else attacks
        is_part_of_triple = name == "double_attack" and "triple_attack" in attacks[0].using
        if not is_part_of_triple and not any(name in each.using for each in concerned):
            yield _unsuited(ability.name)
        if not has_use(context_of(fight, actor, held)):
            yield _used_up(ability.name)
        most = options.most(fight, actor, held)
        if most is not None and not 1 <= (1 if amount is None else amount) <= most:
            yield _("{name} takes an amount from 1 to {most}.", name=ability.name, most=most)
    # A weapon whose figures include an option pays its cost, and so cannot be used where that is not paid.
    dear = "whole_turn" if isinstance(action, FullAttack) else "volley"
    for held in loadout.with_trait(dear):
        if held.ability.id in attacks[0].details.included:
            yield _unsuited(held.ability.name)
    yield from _against_manoeuvres(fight, actor, action, written)


def _unsuited(name: Label) -> Text:
    return _("{name} does not suit this attack, weapon or target.", name=name)


def _used_up(name: Label) -> Text:
    return _("{name} has no use left.", name=name)


def _against_manoeuvres(
    fight: Fight, actor: Fighter, action: Strike | AreaAttack, written: dict[str, str]
) -> Iterator[Text]:
    chosen = [name for name in manoeuvres.MANOEUVRES if name in written]
    if chosen[1:]:
        raise Refusal(_("An attack aids, disarms, pins or trips, but does only one of these."))
    if not chosen or not isinstance(action, Strike):
        return
    choice = names.bracketed(written[chosen[0]])
    if chosen == ["disarm"] and not equipment.to_disarm(fight[action.target], choice):
        yield _NO_WEAPON
    if chosen == ["aid_another"]:
        ally = equipment.ally_named(fight, choice) if choice else actor
        if ally is actor or ally.side != actor.side or ally.id == action.target or not in_play(ally):
            raise Refusal(_("Name the ally whom this attack aids."))


def lacks(casting: Casting) -> Text | None:
    """Why an action cannot be used now, whatever its target."""
    ability, context = casting.held.ability, casting.context()
    if not has_use(context) and not casting.goes_on:
        return _used_up(ability.name)
    if not context.all_hold(ability.when):
        return _("{name} cannot be used now.", name=casting.held.ability.name)
    if ability.choice in REGAINS and not to_regain(casting):
        return _("There is no such spent use to regain.")
    return force.lacks_point(casting.fight, casting.user) if casting.has("force_point") else None


def against_casting(casting: Casting) -> Iterator[Text | None]:
    action, choices = casting.action, CHOICES.get(casting.held.ability.choice, {})
    is_open = casting.held.ability.choice == "trick"
    if choices and id_of(casting.choice) not in choices and not is_open:
        raise Refusal(_("“{answer}” is not one of the choices.", answer=casting.choice))
    if action.boost and not casting.has("boost"):
        raise Refusal(_("{name} has no boost.", name=casting.held.ability.name))
    if action.force_point and not casting.activity.check:
        raise Refusal(_("{name} has no roll for a Force Point to add to.", name=casting.held.ability.name))
    _check_count(casting)
    yield lacks(casting)
    if action.boost:
        yield _SECOND_POINT if action.force_point else force.lacks_point(casting.fight, casting.user)
    for target in casting.targets:
        yield against_target(casting, target)


def _check_count(casting: Casting) -> None:
    whom, count = casting.activity.targets, len(casting.targets)
    if whom == "self" and casting.targets not in ([], [casting.user]):
        raise Refusal(_("{name} works only on its user.", name=casting.held.ability.name))
    if not count and whom != "self" and whom not in GROUPS:
        raise Refusal(_("Choose at least one target."))
    if count > {"other": 1, "ally": 1, "far": 1, "one_or_two": 2}.get(whom, count):
        raise Refusal(_("That is too many targets for {name}.", name=casting.held.ability.name))


def against_target(casting: Casting, target: Fighter) -> Text | None:
    fight, user, activity = casting.fight, casting.user, casting.activity
    whom = activity.targets
    is_wrong_side = whom in GROUPS and (target.side != user.side) != (whom == "enemies")
    with in_hand(fight, casting.against(target)):
        is_immune = not casting.context(target).all_hold(activity.affects)
    if is_wrong_side or is_immune or (target is user and whom not in {"self", "party", "any"}):
        return _("{name} does not work on {who}.", name=casting.held.ability.name, who=target)
    if casting.held.ability.choice == "their_weapon" and not equipment.to_disarm(target, casting.choice):
        return _NO_WEAPON
    if activity.reach == 1:
        is_near = tactics.can_strike(fight, user, target, melee=True)
    else:
        is_near = not activity.reach or target is user or tactics.is_near(fight, user, target, activity.reach)
    # Of someone under the fog, a player learns only that they are out of sight.
    is_known = not fight.board or fight.board.known(user, target)
    return None if is_near or not is_known else _("{who} is out of reach.", who=target)
