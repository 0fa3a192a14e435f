"""The breakage test, when the GM asks for one."""

from rules.anima import totals
from rules.anima.combat.blow import Blow
from rules.anima.sheet import Weapon
from rules.anima.state import Fight
from rules.engine.steps.prompts import Flow, ask, choice
from rules.engine.steps.rolls import Check, roll, verdict
from rules.engine.values.cards import EVERYONE, Card
from rules.engine.values.dice import D10
from rules.engine.values.fields import Option
from rules.engine.values.text import _, secret

_ANSWERS = [Option(value=False, label=_("No")), Option(value=True, label=_("Roll it"))]


def offer(fight: Fight, card: Card, blow: Blow, parrying: Weapon | None, *, hit: bool) -> Flow[None]:
    """The test is against the weapon that parried, or else against the armour that was hit."""
    target, status = blow.target, blow.target.status
    fortitude = totals.fortitude(parrying) if parrying else target.sheet.armour_fortitude if hit else None
    if fortitude is None or not blow.weapon.melee or not target.active:
        return
    title = _("Breakage test: {item}", item=parrying.title if parrying else _("Armour"))
    if not (yield from ask(fight, choice("breakage", "ruling", target, title, _ANSWERS, default=False))):
        return
    parts = totals.breakage(blow.attacker.sheet, blow.weapon)
    test = yield from roll(fight, Check("breakage", blow.attacker, _("Breakage"), D10, parts, minor=True))
    card.note(_("Fortitude to beat: {n}.", n=fortitude), of=target)
    if not verdict(fight, "breaks", target, _("It breaks"), test.total > fortitude):
        card.note(_("Nothing breaks."), of=EVERYONE)
    elif parrying is None:
        status.armour_wear += 1
        card.note(_("{who}’s armour loses 1 from every IP.", who=target), of=EVERYONE)
    else:
        status.lost_weapons = list(dict.fromkeys([*status.lost_weapons, parrying.name]))
        status.dropped = [name for name in status.dropped if name != parrying.name]
        named = _("{who}’s weapon breaks: {weapon}.", who=target, weapon=parrying.title)
        unnamed = _("{who}’s weapon breaks.", who=target)
        card.note(secret(named, "abilities", target, otherwise=unnamed), of=EVERYONE)
