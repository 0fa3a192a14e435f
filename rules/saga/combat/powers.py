"""An ability used as an action: its cost, its check against each target, a Rebuke, then its operations."""

from dataclasses import dataclass

from rules.engine.abilities.definitions import Activity, Held
from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.rules import context_of, title
from rules.engine.abilities.triggers import emit, run
from rules.engine.abilities.uses import spend_use
from rules.engine.abilities.vocabulary import Context, Event
from rules.engine.state.in_hand import AttackInHand
from rules.engine.steps.declaring import gm_modifier
from rules.engine.steps.prompts import Flow, Threat
from rules.engine.steps.rolls import Check, roll, verdict
from rules.engine.values.cards import Card, Modifier, Roll
from rules.engine.values.dice import D20
from rules.engine.values.text import Text, _
from rules.saga import equipment, skills, tables, totals
from rules.saga.actions import UsePower
from rules.saga.board import aiming, tactics
from rules.saga.combat import attack, force, lasting, reactions
from rules.saga.exchange import Exchange
from rules.saga.state import Fight, Fighter

GROUPS = frozenset({"allies", "party", "enemies"})
_TURNING_MARGIN = 5
_HIGHER_LEVEL = 5
_BOOSTED_THRUST = -5


@dataclass(slots=True)
class Casting:
    """One use of an action, as its operations see it."""

    fight: Fight
    user: Fighter
    held: Held
    activity: Activity
    action: UsePower
    choice: str
    targets: list[Fighter]
    alone: bool = False
    check: Roll | None = None
    margin: int = 0
    """By how much the check passes the target in hand."""
    damage: int | None = None
    """Thrown once, for all targets."""
    turned_by: Fighter | None = None

    @classmethod
    def of(cls, fight: Fight, user: Fighter, action: UsePower) -> "Casting":
        held, choice = equipment.action_named(fight, user, action.power)
        assert held.ability.action
        targets = [fight[who] for who in action.targets]
        return cls(fight, user, held, held.ability.action, action, choice, targets)

    @property
    def name(self) -> Text:
        return title(self.held.ability.name, self.user, _("a power"))

    @property
    def tier(self) -> int:
        """−1 below the first."""
        tiers, total = self.activity.tiers, self.check.total if self.check else 0
        return sum(total >= each for each in tiers) - 1 if tiers else 0

    @property
    def harms(self) -> bool:
        return any("damage" in each or "steps" in each for each in self.activity.do)

    def has(self, trait: str) -> bool:
        return trait in self.held.ability.traits

    def context(self, target: Fighter | None = None) -> Context:
        context = context_of(
            self.fight, self.user, self.held, Event("action", self.user, target, details=self)
        )
        context.tier = max(0, self.tier)
        return context

    def against(self, target: Fighter | None) -> AttackInHand:
        return AttackInHand(self.user, target, details=Exchange(self.action, power=self.held.ability))

    def holds(self, target: Fighter) -> bool:
        """Whether it has held that target since its user's last turn."""
        return any(
            (each.on, each.ability, each.until) == (target.id, self.held.ability.id, "users_turn")
            and lasting.is_hold(each, self.user)
            for each in self.fight.effects
        )

    @property
    def goes_on(self) -> bool:
        """It renews a hold, which spends no use."""
        return bool(self.targets) and all(map(self.holds, self.targets))


def group(fight: Fight, user: Fighter, whom: str, reach: int = 0) -> list[Fighter]:
    """Those of `GROUPS` who are standing, in sight and within reach. The party is the user and its allies."""
    others = fight.enemies(user) if whom == "enemies" else fight.allies(user)
    near = [each for each in others if each is not user and tactics.is_near(fight, user, each, reach)]
    return [user, *near] if whom == "party" else near


def modifiers(casting: Casting) -> list[Modifier]:
    fight, user, check = casting.fight, casting.user, casting.activity.check
    with in_hand(fight, casting.against(casting.targets[0] if len(casting.targets) == 1 else None)):
        if check == "attack":
            bonus = equipment.power(user, casting.action.power).attack or 0
            return [Modifier(_("Attack bonus"), bonus), *totals.circumstances(fight, user, "attack")]
        return skills.modifiers(fight, user, check, *["power_check"] * casting.has("force"))


def use_power(fight: Fight, actor: Fighter, action: UsePower, *, alone: bool = False) -> Flow[None]:
    if not alone:
        action = yield from aiming.of_power(fight, actor, action)
    casting = Casting.of(fight, actor, action)
    casting.alone, activity = alone, casting.activity
    card = _open_card(casting)
    if casting.goes_on:
        lasting.end(fight, lambda each: lasting.is_hold(each, actor))
    else:
        spend_use(casting.context())
    if action.boost or casting.has("force_point"):
        force.spend_point(fight, actor)
    if activity.targets == "self":
        casting.targets = [actor]
    elif activity.targets in GROUPS and not casting.targets:
        casting.targets = group(fight, actor, activity.targets, activity.reach)
    elif activity.targets == "party" and actor not in casting.targets:
        casting.targets.insert(0, actor)

    if not activity.check:
        card.outcome = _("Success")
        for target in casting.targets:
            yield from run(casting.context(target), activity.do)
        return
    yield from _contest(casting, card)
    if casting.has("force") and casting.check:
        force.after_power(fight, card, actor, casting.check)


def _open_card(casting: Casting) -> Card:
    actor, targets = casting.user, casting.targets if casting.activity.targets not in GROUPS else []
    if len(targets) == 1 and targets[0] is not actor:
        headline = _("{actor} uses {power} on {target}", actor=actor, power=casting.name, target=targets[0])
    else:
        headline = _("{actor} uses {power}", actor=actor, power=casting.name)
    return casting.fight.card("spark", headline, actor, *targets, judged=True)


def _contest(casting: Casting, card: Card) -> Flow[None]:
    fight, activity = casting.fight, casting.activity
    parts = [*modifiers(casting), gm_modifier(casting.action.modifier)]
    parts += yield from force.boost(fight, casting.user, wanted=casting.action.force_point)
    purpose = activity.check if activity.check in {"attack", skills.USE_THE_FORCE} else "check"
    label = _("Attack roll") if purpose == "attack" else _("Check")
    check = Check(purpose, casting.user, label, D20, parts, caption=casting.name)
    casting.check = first = yield from roll(fight, check)
    if activity.tiers:
        card.figure(_("Difficulty"), activity.tiers[0], of=casting.user)
    marks = {each: _mark(casting, each) for each in casting.targets}
    events = ["dark_power_rolled"] * casting.has("dark")
    if purpose != "attack" and not any(_reaches(casting, each, marks) for each in marks):
        events.append("check_failed")
    casting.check = (yield from skills.offer_reroll(fight, check, first, events)) or first

    sufferers = yield from _after_rebukes(casting, marks)
    if casting.turned_by and casting.user in sufferers:
        card.targets.append(casting.user.id)
        marks = marks | {casting.user: _mark(casting, casting.user)}
    if activity.against == "strength":
        for target in sufferers:
            marks[target] = yield from _resist(casting, target)
        if (
            casting.check is first
            and sufferers
            and not any(_reaches(casting, each, marks) for each in sufferers)
        ):
            casting.check = (yield from skills.offer_reroll(fight, check, first, ["check_failed"])) or first
    yield from _apply(casting, card, sufferers, marks)


def _apply(
    casting: Casting, card: Card, sufferers: list[Fighter], marks: dict[Fighter, int | None]
) -> Flow[None]:
    fight, activity = casting.fight, casting.activity
    if activity.targets in GROUPS:
        works = verdict(fight, "hit", casting.user, _("The check succeeds"), casting.tier >= 0)
        reached = sufferers if works else []
    else:
        reached = [
            each
            for each in sufferers
            if verdict(fight, "hit", each, _("It works on {who}", who=each), _reaches(casting, each, marks))
        ]
    card.outcome = _("Success") if reached else _("Failure")
    if casting.turned_by or (casting.targets and not sufferers):
        card.outcome = _("Turned back") if casting.user in sufferers else _("Negated")
    for target in sufferers:
        if target not in reached and casting.tier < 0:
            continue
        assert casting.check
        casting.margin, before = max(0, casting.check.total - (marks[target] or 0)), target.status.hp
        with in_hand(fight, casting.against(target)):
            yield from run(casting.context(target), activity.do if target in reached else activity.miss)
        lasting.lapse(fight)
        if not casting.alone:
            yield from reactions.keep_hold(fight, target, before - target.status.hp)


def _mark(casting: Casting, target: Fighter) -> int | None:
    """The defence that the check must reach, put on the card."""
    against, more = casting.activity.against, []
    if against == "hurl":
        is_hurled = len(casting.targets) > 1 and target is casting.targets[0]
        against = "reflex" if not is_hurled else "" if target.sheet.kind in {"vehicle", "object"} else "will"
    elif against == "bulk":
        against, more = "fortitude", [Modifier(_("Size"), tables.SIZE_THRESHOLD.get(target.sheet.size, 0))]
    elif against == "resolve":
        higher = target.sheet.levels > casting.user.sheet.levels
        against, more = "will", [Modifier(_("Higher level"), _HIGHER_LEVEL * higher)]
    if against in {"", "strength"}:
        return None
    with in_hand(casting.fight, casting.against(target)):
        minor = len(casting.targets) > 1 or casting.turned_by is not None
        return attack.defence(casting.fight, target, against, None, *more, minor=minor).total


def _reaches(casting: Casting, target: Fighter, marks: dict[Fighter, int | None]) -> bool:
    """A natural 1 or 20 decides an attack, but not a check."""
    check, activity = casting.check, casting.activity
    assert check
    concerned = [target]
    if activity.against == "hurl" and len(casting.targets) > 1:
        concerned = casting.targets
        if tables.sizes_above_medium(concerned[0].sheet.size) > casting.tier + casting.action.boost:
            return False
    needed = [*activity.tiers[:1], *(mark for each in concerned if (mark := marks[each]) is not None)]
    least = max(needed, default=check.total)
    return attack.hits(check.face, check.total, least) if activity.check == "attack" else check.total >= least


def _resist(casting: Casting, target: Fighter) -> Flow[int]:
    """The least total that beats its roll."""
    parts = skills.grapple(casting.fight, target, strength_only=True)
    parts.append(Modifier(_("Boost"), _BOOSTED_THRUST * casting.action.boost))
    return (yield from roll(casting.fight, Check("check", target, _("Resistance"), D20, parts))).total + 1


def _is_affected(casting: Casting, target: Fighter, marks: dict[Fighter, int | None]) -> bool:
    evades = casting.has("area") and totals.amount(casting.fight, target, "evasion")
    return _reaches(casting, target, marks) or (
        casting.tier >= 0 and bool(casting.activity.miss) and not evades
    )


def _after_rebukes(casting: Casting, marks: dict[Fighter, int | None]) -> Flow[list[Fighter]]:
    """Who is left to suffer it."""
    user, left = casting.user, list(casting.targets)
    assert casting.check
    total = casting.check.total
    for target in casting.targets if casting.has("force") else ():
        if target.side == user.side or not _is_affected(casting, target, marks):
            continue
        if (answer := (yield from _rebuke(casting, target, user, total))) is None:
            continue
        left.remove(target)
        if len(casting.targets) > 1 and casting.activity.against == "hurl":
            return []
        if len(casting.targets) > 1 or casting.has("area") or not _turns(casting, target, answer - total):
            continue
        casting.turned_by = target
        if (reply := (yield from _rebuke(casting, user, target, answer))) is None:
            return [user]
        return [target, user] if _turns(casting, user, reply - answer) else []
    return left


def _rebuke(casting: Casting, who: Fighter, by: Fighter, total: int) -> Flow[int | None]:
    """The total of a Rebuke that succeeds."""
    threat = Threat(by, casting.name, total)
    event = yield from emit(casting.fight, Event("power_aimed", who, by, total, threat))
    return event.value if event.settled else None


def _turns(casting: Casting, who: Fighter, margin: int) -> bool:
    return verdict(casting.fight, "turned", who, _("{who} turns it back", who=who), margin >= _TURNING_MARGIN)
