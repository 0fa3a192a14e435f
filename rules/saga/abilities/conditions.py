"""What Saga's abilities can depend on. Outside an attack, a condition on one is false."""

from collections.abc import Callable

from rules.engine.abilities.definitions import id_of
from rules.engine.abilities.rules import abilities_of
from rules.engine.abilities.vocabulary import Context
from rules.engine.values.fields import Json
from rules.engine.values.text import Text, _
from rules.saga import actions, equipment, names, skills, tables, totals
from rules.saga.abilities.vocabulary import WORDS
from rules.saga.exchange import Exchange, exchange_of
from rules.saga.sheet import SKILLS
from rules.saga.state import STANCES, Fighter
from rules.saga.weapons import UNARMED, Weapon

_STRONG = 13
_MACHINES = frozenset({"vehicle", "object"})


def _of_owner(name: str, label: Text, test: Callable[[Fighter], object]) -> None:
    WORDS.condition(name, label)(lambda context, _none: test(context.owner))


def _of_opponent(name: str, label: Text, test: Callable[[Fighter, Fighter], object]) -> None:
    WORDS.condition(name, label)(
        lambda context, _none: (other := context.opponent) and test(other, context.owner)
    )


def _of_attack(name: str, label: Text, test: Callable[[Exchange], object]) -> None:
    WORDS.condition(name, label)(lambda context, _none: context.attack and test(exchange_of(context.fight)))


def _of_weapon(name: str, label: Text, test: Callable[[Weapon], object]) -> None:
    _of_attack(name, label, lambda exchange: exchange.weapon and test(exchange.weapon))


def band(exchange: Exchange) -> int | None:
    """The range band of a ranged attack."""
    weapon, action = exchange.weapon, exchange.action
    if weapon and not weapon.melee and isinstance(action, actions.Strike | actions.AreaAttack):
        return tables.range_band(weapon.range, action.distance)
    return None


def _fits(choice: str, weapon: Weapon) -> bool:
    return (
        not choice or choice == weapon.name or names.choice_id(choice) in {weapon.family, id_of(weapon.name)}
    )


_of_weapon("armed", _("it is an attack, not a power"), bool)
_of_weapon("melee", _("the attack is in melee"), lambda weapon: weapon.melee)
_of_weapon("ranged", _("the attack is ranged"), lambda weapon: not weapon.melee)
_of_weapon("unarmed", _("the attack is bare-handed"), lambda weapon: weapon.name == UNARMED)
_of_weapon("light", _("the weapon is light"), lambda weapon: weapon.light)
_of_weapon(
    "two_hands",
    _("the weapon is two-handed, and not light"),
    lambda weapon: weapon.two_handed and not weapon.light,
)
_of_weapon("lightsaber", _("the weapon is a lightsaber"), equipment.is_lightsaber)
_of_weapon(
    "blaster", _("it is a pistol, rifle or heavy weapon"), lambda weapon: weapon.family in tables.BLASTERS
)
_of_weapon("small_arm", _("it is a pistol or a rifle"), lambda weapon: weapon.family in {"pistol", "rifle"})
_of_weapon("can_autofire", _("the weapon can autofire"), lambda weapon: weapon.can_autofire)

_of_attack("single", _("the attack has a single target"), lambda it: it.strike)
_of_attack("area", _("it is an area attack"), lambda it: isinstance(it.action, actions.AreaAttack))
_of_attack("charge", _("the attack is a charge"), lambda it: isinstance(it.action, actions.Charge))
_of_attack("full_attack", _("it is a full attack"), lambda it: isinstance(it.action, actions.FullAttack))
_of_attack(
    "first_attack", _("it is its action’s first attack"), lambda it: not it.line and it.occasion == "declared"
)
_of_attack("opportunity", _("it is an attack of opportunity"), lambda it: it.occasion == "opportunity")
_of_attack("redirected", _("the shot is redirected"), lambda it: it.occasion == "redirect")
_of_attack("aimed", _("the shot is aimed"), lambda it: it.aimed)
_of_attack("point_blank", _("the shot is in the first range band"), lambda it: band(it) == 0)
_of_attack("flanking", _("the target is flanked"), lambda it: it.strike and it.strike.flanking)
_of_attack(
    "into_melee",
    _("the shot is into a melee"),
    lambda it: it.strike and it.strike.into_melee and band(it) is not None,
)
_of_attack("in_cover", _("the target has cover"), lambda it: it.strike and it.strike.cover)
_of_attack(
    "concealed",
    _("the target has concealment, but not total"),
    lambda it: it.strike and it.strike.concealment == "normal",
)
_of_attack("target_denied", _("the target is denied or helpless"), lambda it: it.denied)
_of_attack("force_point", _("a Force Point adds to the roll"), lambda it: it.action and it.action.force_point)
_of_attack("hit", _("the attack has hit"), lambda it: it.hit)
_of_attack("damage_through", _("damage has got through"), lambda it: it.through)
_of_attack("threshold_reached", _("the damage has reached the threshold"), lambda it: it.grave)
_of_attack(
    "force_power", _("a Force power is being used"), lambda it: it.power and "force" in it.power.traits
)

_of_owner(
    "weak",
    _("its STR is below 13, and it is no vehicle"),
    lambda it: it.sheet.strength < _STRONG and it.sheet.kind != "vehicle",
)
_of_owner("clumsy", _("its DEX is below 13"), lambda it: it.sheet.dexterity < _STRONG)
_of_owner("flat_footed", _("it is flat-footed"), lambda it: it.status.flat_footed)
_of_owner("persistent", _("its condition is persistent"), lambda it: it.status.persistent)
_of_owner("has_moved", _("it has moved 2 squares in this turn"), lambda it: it.status.moved > 1)
_of_owner("has_dropped", _("it has dropped a weapon"), lambda it: it.status.dropped)
_of_owner("has_lightsaber", _("it holds a lightsaber"), equipment.lightsaber)
_of_owner(
    "lightsaber_dropped",
    _("it has dropped a lightsaber"),
    lambda it: any(
        equipment.is_lightsaber(each) and each.name in it.status.dropped for each in it.sheet.weapons
    ),
)

_of_opponent("opponent_living", _("the opponent is living"), lambda it, _own: it.sheet.living)
_of_opponent(
    "opponent_machine",
    _("the opponent is a vehicle or an object"),
    lambda it, _own: it.sheet.kind in _MACHINES,
)
_of_opponent("opponent_foe", _("the opponent is on another side"), lambda it, own: it.side != own.side)
_of_opponent(
    "opponent_thinks",
    _("the opponent has INT 3 or more"),
    lambda it, _own: it.sheet.intelligence >= tables.LEAST_MIND,
)
_of_opponent(
    "opponent_higher",
    _("the opponent is of higher level"),
    lambda it, own: it.sheet.levels > own.sheet.levels,
)
_of_opponent("opponent_active", _("the opponent is standing"), lambda it, _own: it.active)
_of_opponent(
    "opponent_last_step",
    _("the opponent is at step 4"),
    lambda it, _own: it.status.condition == tables.HALF_SPEED,
)
_of_opponent(
    "opponent_graspable",
    _("the opponent is at most one size larger"),
    lambda it, own: tables.sizes_above_medium(it.sheet.size) <= tables.sizes_above_medium(own.sheet.size) + 1,
)


@WORDS.condition("attacking", _("it is the attacker"))
def _attacking(context: Context, _none: Json) -> object:
    return context.attack and context.attack.attacker.id == context.owner.id


@WORDS.condition("targeted", _("it is the target"))
def _targeted(context: Context, _none: Json) -> object:
    return context.attack and context.attack.target and context.attack.target.id == context.owner.id


@WORDS.condition("against_marked", _("the opponent is the one that was named"))
def _against_marked(context: Context, _none: Json) -> object:
    return context.effect and context.opponent and context.opponent.id == context.effect.about


@WORDS.condition("denied", _("it is denied or helpless"))
def _denied(context: Context, _none: Json) -> bool:
    return totals.is_denied(context.fight, context.owner)


@WORDS.condition("stance", _("its stance is"), "name", STANCES)
def _stance(context: Context, name: Json) -> object:
    return context.owner.status.stance == name


@WORDS.condition("trained", _("it is trained in"), "name", SKILLS)
def _trained(context: Context, skill: Json) -> bool:
    return skills.is_trained(context.fight, context.owner, skill)


@WORDS.condition("within", _("the target is within so many squares"), "number")
def _within(context: Context, squares: Json) -> object:
    strike = exchange_of(context.fight).strike
    return strike and strike.distance <= squares


@WORDS.condition("using", _("the attacker uses"), "ability")
def _using(context: Context, name: Json) -> object:
    power = exchange_of(context.fight).power
    is_used = context.attack and (id_of(name) in context.attack.using or (power and power.id == id_of(name)))
    return is_used and _attacking(context, None)


@WORDS.condition("paying", _("the attack adds this option to its printed figures"), "ability")
def _paying(context: Context, name: Json) -> object:
    return _using(context, name) and id_of(name) not in exchange_of(context.fight).included


@WORDS.condition("autofire", _("the attack takes the penalty of autofire"))
def _autofire(context: Context, _none: Json) -> object:
    exchange = exchange_of(context.fight)
    action, weapon = exchange.action, exchange.weapon
    return isinstance(action, actions.AreaAttack) and weapon and (action.autofire or weapon.autofire)


@WORDS.condition("chosen_weapon", _("the weapon is the one in its brackets"))
def _chosen_weapon(context: Context, _none: Json) -> object:
    weapon = exchange_of(context.fight).weapon
    return weapon and _fits(context.held.choice, weapon)


@WORDS.condition("chosen_skill", _("the skill is the one in its brackets"))
def _chosen_skill(context: Context, _none: Json) -> bool:
    return names.choice_id(context.held.choice) in context.stats


@WORDS.condition("unproficient", _("it lists proficiencies, but not with this weapon"))
def _unproficient(context: Context, _none: Json) -> object:
    weapon, loadout = exchange_of(context.fight).weapon, abilities_of(context.fight, context.owner)
    listed = loadout.named("weapon_proficiency") + loadout.named("exotic_weapon_proficiency")
    return (
        listed
        and weapon
        and weapon.name != UNARMED
        and not any(_fits(each.choice, weapon) for each in listed)
    )


@WORDS.condition("against_two_hands", _("the weapon to disarm is held in two hands"))
def _against_two_hands(context: Context, _none: Json) -> object:
    action, target = exchange_of(context.fight).action, context.opponent
    choice = names.bracketed(action.power) if isinstance(action, actions.UsePower) else context.chosen.choice
    weapon = target and equipment.to_disarm(target, choice)
    return weapon and weapon.two_handed


@WORDS.condition("formula", _("the figure is not a printed one"))
def _formula(context: Context, _none: Json) -> object:
    """A printed figure already counts what changes its formula."""
    stats, printed, weapon = context.stats, context.owner.sheet.printed, exchange_of(context.fight).weapon
    if "attack" in stats or "damage" in stats:
        return weapon and (weapon.printed_attack is None if "attack" in stats else not weapon.printed_damage)
    if "reflex" in stats:
        is_replaced = printed.flat_footed is not None and totals.is_off_guard(context.fight, context.owner)
        return printed.reflex is None and not is_replaced
    if defence := next((each for each in ("threshold", "fortitude", "will") if each in stats), None):
        return getattr(printed, defence) is None
    return any(skills.has_formula(context.fight, context.owner, each) for each in stats if each in SKILLS)


@WORDS.condition("fortitude_formula", _("Fortitude is not printed"))
def _fortitude_formula(context: Context, _none: Json) -> bool:
    return context.owner.sheet.printed.fortitude is None


@WORDS.condition("printed_dodge_lost", _("it is denied, with only its usual Reflex printed"))
def _printed_dodge_lost(context: Context, _none: Json) -> bool:
    printed = context.owner.sheet.printed
    return (
        printed.reflex is not None
        and printed.flat_footed is None
        and totals.is_off_guard(context.fight, context.owner)
    )


@WORDS.condition("threshold", _("the threshold is being read"))
def _threshold(context: Context, _none: Json) -> bool:
    return "threshold" in context.stats
