"""The defender's choice, what each option costs, and the roll."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from rules.anima import equipment, tables, totals
from rules.anima.combat import checks, shields
from rules.anima.combat.blow import Blow, damage_parts
from rules.anima.combat.dice import OPEN, fumble_level, fumbles
from rules.anima.sheet import Weapon
from rules.anima.spells import Spell, source_of
from rules.anima.state import Fight, Fighter
from rules.anima.supernatural import lasting, pools
from rules.engine.steps.prompts import Flow, Question, Threat, ask
from rules.engine.steps.rolls import Check, roll, score
from rules.engine.values.cards import Modifier, sum_of
from rules.engine.values.dice import D100, NO_DICE
from rules.engine.values.fields import Field, Option, Tiles
from rules.engine.values.text import Label, Refusal, Text, _, secret

_ICONS = {"parry": "parry", "dodge": "dodge", "supernatural_shield": "spark", "none": "burst"}


@dataclass(frozen=True, slots=True)
class Guard:
    kind: str
    """One of the sheet's `DEFENCES`."""
    ability: str = ""
    weapon: Weapon | None = None
    shield: shields.Shield | None = None

    @property
    def title(self) -> Label:
        if self.shield:
            return self.shield.title
        if self.weapon:
            return _("Parry ({weapon})", weapon=self.weapon.title)
        if self.kind == "supernatural_shield":
            return _("Supernatural shield")
        return _("Dodge") if self.kind == "dodge" else _("No defence")

    @property
    def physical(self) -> bool:
        return self.kind in {"parry", "dodge"}


NO_GUARD = Guard("none")
DODGE = Guard("dodge", "dodge")


def defend(fight: Fight, blow: Blow, attack: int) -> Flow[tuple[Guard, int]]:
    """How the target meets the attack, and its total."""
    target, status = blow.target, blow.target.status
    if target.sheet.damage_resistance:
        fight.record.cards[-1].note(_("Damage resistance: no defence is rolled."), of=target)
        return NO_GUARD, 0
    if target.sheet.is_mass:
        return _defend_as_a_mass(fight, blow)
    guard = (
        read(target, (yield from ask(fight, _question(fight, blow, attack)))) if target.active else NO_GUARD
    )
    if (
        guard.shield
        and guard.shield.anew
        and not (yield from shields.raise_in_reply(fight, target, guard.shield))
    ):
        guard = NO_GUARD
    result = yield from roll(fight, defence_check(fight, blow, guard))
    if guard is NO_GUARD:
        return guard, result.total
    pools.break_concentration(target)
    if fumbles(result.face, ability := target.sheet.score(guard.ability)):
        level = yield from fumble_level(fight, result, ability)
        result.total = fumbled_total(result.bonus, level)
        result.remark = _("Fumble: its level of {level} comes off, and the die does not count.", level=level)
    equipment.spend_fatigue(target, _effort(target))
    status.effort = 0
    status.defences += guard.physical
    return guard, result.total


def mass_guard(blow: Blow) -> Guard:
    return read(blow.target, _plain_defence(blow))


def _defend_as_a_mass(fight: Fight, blow: Blow) -> tuple[Guard, int]:
    guard = mass_guard(blow)
    total = score(fight, replace(defence_check(fight, blow, guard), dice=NO_DICE)).total
    if guard is not NO_GUARD:
        blow.target.status.defences += 1
        pools.break_concentration(blow.target)
    return guard, total


def fumbled_total(bonus: int, level: int) -> int:
    return max(0, bonus - level)


def read(target: Fighter, answer: str) -> Guard:
    if answer in {"dodge", "none"}:
        return DODGE if answer == "dodge" else NO_GUARD
    if shield := shields.read(target, answer):
        return Guard("supernatural_shield", f"{source_of(shield.castable)}_defence", shield=shield)
    if answer != "supernatural_shield":
        return Guard("parry", "parry", equipment.weapon(target, None if answer == "parry" else answer))
    if target.sheet.supernatural_shield is None:
        raise Refusal(_("{who} has no supernatural shield.", who=target))
    return Guard(answer, target.sheet.supernatural_shield.ability)


def defence_check(fight: Fight, blow: Blow, guard: Guard) -> Check:
    return Check(
        "defence",
        blow.target,
        _("Defence roll"),
        D100 if guard is NO_GUARD else OPEN,
        _parts(fight, blow, guard),
        total=lambda faces, bonus: max(0, sum(faces) + bonus),
        caption=_caption(blow.target, guard),
    )


def _caption(target: Fighter, guard: Guard) -> Label:
    if guard.shield:
        return secret(guard.title, "numbers", target, otherwise=_("Supernatural shield"))
    return secret(guard.title, "abilities", target, otherwise=_("Parry")) if guard.weapon else guard.title


def _parts(fight: Fight, blow: Blow, guard: Guard) -> list[Modifier]:
    if guard is NO_GUARD:
        return []
    target, sheet = blow.target, blow.target.sheet
    parts = totals.parry(sheet, guard.weapon) if guard.weapon else [totals.base(sheet, guard.ability)]
    if guard is DODGE:
        parts += totals.encumbrance(sheet)
    if guard.physical:
        parts += [_repeated(target), *totals.situations(fight, target, guard.kind, blow.attacker)]
        if fight.options.edition != "text":
            parts += [_projectile(blow, guard), _surprise(blow)]
    return [*parts, totals.effort(_effort(target)), *totals.condition(fight, target, "defence", guard.kind)]


def _effort(target: Fighter) -> int:
    return min(target.status.effort, equipment.spare_fatigue(target))


def _repeated(target: Fighter) -> Modifier:
    earlier = 0 if target.sheet.is_mass else target.status.defences
    return Modifier(_("Defence no. {n}", n=earlier + 1), tables.repeated_defence(earlier))


def _projectile(blow: Blow, guard: Guard) -> Modifier:
    value = tables.projectile(
        blow.weapon.kind,
        parry=guard.kind == "parry",
        master=blow.target.sheet.score(guard.ability) >= tables.MASTERY,
        shield=bool(guard.weapon and guard.weapon.shield),
    )
    return Modifier(_("Against a projectile"), 0 if blow.close else value)


def _surprise(blow: Blow) -> Modifier:
    fast, slow = blow.attacker.status.initiative, blow.target.status.initiative
    outpaced = fast is not None and slow is not None and fast - slow >= tables.SURPRISING_LEAD
    applies = outpaced and blow.first and "surprised" not in equipment.situations(blow.target)
    return Modifier(_("Surprised by initiative"), tables.SITUATIONS["surprised"].parry if applies else 0)


def barred(blow: Blow, answer: str) -> Text | None:
    """Why this defence cannot meet this attack."""
    target = blow.target
    guard, shield = read(target, answer), target.sheet.supernatural_shield
    if guard.shield:
        return shields.barred(target, guard.shield, supernatural=bool(blow.weapon.supernatural))
    if guard.weapon:
        if guard.weapon not in equipment.held(target):
            return _("A parry needs a weapon in hand.")
        if not guard.weapon.melee:
            return _("Only a melee weapon or a shield can parry.")
        if blow.weapon.supernatural and not guard.weapon.enchanted:
            return _("Only an enchanted weapon or shield can parry a supernatural attack.")
    elif guard is DODGE and blow.action.too_wide:
        return _("This attack covers too wide an area to be dodged.")
    elif answer == "supernatural_shield" and shield and blow.weapon.supernatural:
        return None if shield.stops_supernatural else shields.LETS_THROUGH
    return None


def best_defence(fight: Fight, blow: Blow) -> str:
    """A shield that stands, or else the highest score. If level, a dodge, then the cheapest."""
    if standing := _standing_shield(blow):
        return standing
    allowed = [each for each in _answers(blow.target) if each != "none" and not barred(blow, each)]
    worth = {each: _worth_raising(fight, blow, each) for each in allowed}
    allowed = sorted((each for each in allowed if worth[each] is not None), key=lambda each: worth[each] or 0)
    if len(allowed) < 2:
        return allowed[0] if allowed else "none"
    return max(
        allowed, key=lambda each: (sum_of(_parts(fight, blow, read(blow.target, each))), each == "dodge")
    )


def _worth_raising(fight: Fight, blow: Blow, answer: str) -> int | None:
    """What a defence costs, or nothing if it is none to propose. A player's pools are theirs to spend."""
    target = blow.target
    if (shield := shields.read(target, answer)) is None:
        return 0
    if target.player or shield.boost:
        return None
    castable = shield.castable
    if isinstance(castable, Spell):
        points = castable.by_grade[shield.grade].shield
        # One that a single blow would break through is worse than none.
        holds = not points or blow.harmless or points >= sum_of(damage_parts(fight, blow))
        return 1 + pools.price(target, castable, shield.grade).zeon if holds else None
    return 1 if checks.likely_grade(fight, target, castable) else None


def _standing_shield(blow: Blow) -> str | None:
    names = (each.name for each in lasting.shields(blow.target))
    return next((name for name in names if shields.read(blow.target, name) and not barred(blow, name)), None)


def _plain_defence(blow: Blow) -> str:
    allowed = [answer for answer in ("dodge", "parry") if not barred(blow, answer)]
    return max(allowed, key=blow.target.sheet.score, default="none")


def _question(fight: Fight, blow: Blow, attack: int) -> Question[str]:
    target, repeated = blow.target, _repeated(blow.target)
    hint = (
        _(
            "Defence no. {n} this round: {value} to parry or dodge.",
            n=target.status.defences + 1,
            value=repeated.value,
        )
        if repeated.value
        else _("Your first defence this round: no penalty.")
    )
    return Question(
        kind="defence",
        role="reaction",
        who=target,
        title=_("Defence"),
        shape=str,
        default=best_defence(fight, blow),
        script_default=_standing_shield(blow) or _plain_defence(blow),
        form=partial(_form, fight, blow, attack),
        describe=lambda answer: read(target, answer).title,
        objections=lambda answer: filter(None, [barred(blow, answer)]),
        subject=blow.attacker.id,
        threat=Threat(blow.attacker, blow.caption, attack, hint),
    )


def _form(fight: Fight, blow: Blow, attack: int) -> Field:
    return Tiles("", _("Defence"), [_option(fight, blow, attack, answer) for answer in _answers(blow.target)])


def _answers(target: Fighter) -> Iterator[str]:
    for place, weapon in enumerate(equipment.held(target)):
        if weapon.melee:
            yield weapon.name if place else "parry"
    yield "dodge"
    yield from shields.answers(target)
    if target.sheet.supernatural_shield:
        yield "supernatural_shield"
    yield "none"


def _option(fight: Fight, blow: Blow, attack: int, answer: str) -> Option:
    guard, status = read(blow.target, answer), blow.target.status
    at_stake = status.turn != "over" and not status.lost_action
    if guard is NO_GUARD:
        cost = _("d100 alone")
        hint = (
            _("You keep your action, but cannot counter.") if at_stake else _("Your abilities do not count.")
        )
    else:
        bonus = sum_of(_parts(fight, blow, guard))
        cost = _("{score} + d100", score=bonus)
        needed = attack - bonus + 1
        hint = _("Roll {n} or more to win.", n=needed) if needed > 4 else _("Anything but a fumble wins.")
        if at_stake:
            hint = _("{chance} Lose, and your action is gone.", chance=hint)
        if guard.shield:
            cost = _("{first} · {then}", first=cost, then=shields.terms(blow.target, guard.shield))
            if points := shields.points_if_raised(guard.shield):
                hint = _("{first} · {then}", first=_("{n} points", n=points), then=hint)
    icon = "shield" if guard.weapon and guard.weapon.shield else _ICONS[guard.kind]
    return Option(answer, guard.title, icon=icon, cost=cost, hint=hint, barred=barred(blow, answer))
