"""A slot's form: every action that a fighter has, with its chance."""

from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.options import options_field
from rules.engine.board.measure import path_field
from rules.engine.state import ammunition
from rules.engine.state.in_hand import AttackInHand
from rules.engine.steps import leaving
from rules.engine.steps.declaring import modifier_field, target_field
from rules.engine.values.cards import Modifier
from rules.engine.values.fields import Actions, Field, Flag, Option, Stepper, Targets, Tiles
from rules.engine.values.phrases import percent
from rules.engine.values.text import Text, _
from rules.pegasus import equipment, initiative, totals
from rules.pegasus.choices import proposals
from rules.pegasus.combat import reflex
from rules.pegasus.sheet import Weapon
from rules.pegasus.state import Fight, Fighter, Slot

_GM_CALLS = [
    modifier_field(),
    Tiles(
        "ruling",
        _("Outcome"),
        [Option(None, _("Roll for it")), Option("success", _("Success")), Option("failure", _("Failure"))],
        compact=True,
        gm=True,
        folded=True,
    ),
]
_TERRAIN = Stepper("terrain_penalty", _("Terrain penalty to each dodge"), low=0, gm=True)
_PASS = Option({"do": "pass"}, _("Do nothing"), icon="close")


def turn_form(fight: Fight, slot: Slot) -> Field:
    actor = fight[slot.who]
    proposed = list(filter(None, [proposals.likely_target(fight, actor)]))
    if slot.psychic:
        return Actions("", "", [Tiles("", _("Action"), [_psychic_attack(fight, actor, proposed), _PASS])])
    actions = [
        *(_attack(fight, slot, weapon, proposed) for weapon in actor.sheet.weapons),
        Option({"do": "study"}, _("Study the ground"), icon="eye", cost=_("Dodge bonus")),
        *_skills(fight, slot),
        _wait(fight, slot),
        _flee(fight, slot),
        Option({"do": "yield"}, leaving.YIELD, icon="flag"),
        _PASS,
    ]
    return Actions("", "", [Tiles("", _("Action"), actions), _reflex(fight, actor)])


def _flee(fight: Fight, slot: Slot) -> Option:
    rolled = Flag(
        "under_cover", _("Roll to flee under cover"), hint=_chance(fight, totals.flight(fight, slot))
    )
    return Option(
        {"do": "flee"}, _("Flee"), icon="flee", cost=_("The GM’s call"), fields=[rolled, *_GM_CALLS]
    )


def _reflex(fight: Fight, actor: Fighter) -> Tiles:
    """Once it is gone there is nothing to choose, except for a GM who overrules."""
    lack = reflex.lacks_reflex(actor)
    uses = [
        Option(None, _("Keep it")),
        Option({"do": "run"}, _("Run"), barred=lack, fields=path_field(fight, actor)),
    ]
    return Tiles("", _("Reflex action"), uses, compact=True, folded=True, gm=bool(lack))


def tie_form(fight: Fight, slot: Slot) -> Field:
    now = Option(None, _("Act now"), icon="bolt", hint=_("At the same time, and unseen"))
    return Actions("", "", [Tiles("", "", [now, _wait(fight, slot)])])


def _chance(fight: Fight, points: list[Modifier]) -> Text:
    return percent(totals.chance(fight, points))


def _targets(fight: Fight, actor: Fighter) -> list[Fighter]:
    """Enemies on their feet come first. A blast, or a traitor, can hit anyone else."""
    others = [each for each in fight.present if each is not actor and equipment.is_target(each)]
    return sorted(others, key=lambda each: (each.side == actor.side, not each.active))


def _finishing(targets: list[Fighter]) -> list[Field]:
    fallen = [each.id for each in targets if not each.active]
    return [Flag("finishing", _("Strike the fallen"), folded=True, against=fallen)] if fallen else []


def _attack(fight: Fight, slot: Slot, weapon: Weapon, proposed: list[Fighter]) -> Option:
    targets = _targets(fight, fight[slot.who])
    blast = Targets("targets", _("Targets"), targets, many=True, optional=not proposed, proposed=proposed)
    aim = blast if weapon.area else target_field(targets, proposed)
    with in_hand(fight, AttackInHand(fight[slot.who], None, weapon.name)):
        chance = _chance(fight, totals.attack(fight, slot, weapon))
    return Option(
        {"do": "attack", "weapon": weapon.name},
        ammunition.with_count(weapon.name, fight[slot.who], weapon),
        icon="burst" if weapon.area else "aim",
        barred=ammunition.lacks(fight[slot.who], weapon),
        cost=_("{chance} · {damage} {type}", chance=chance, damage=weapon.damage, type=weapon.type),
        fields=[
            aim,
            *options_field(fight, fight[slot.who]),
            *_wager(fight, slot, targets),
            *([_TERRAIN] if weapon.area else []),
            *_finishing(targets),
            *_GM_CALLS,
        ],
    )


def _wager(fight: Fight, slot: Slot, targets: list[Fighter]) -> list[Field]:
    limit, outpaced = fight.options.wager_limit, initiative.outpaced(fight, slot)
    against = [target.id for target in targets if target.id in outpaced]
    if not limit or not against:
        return []
    hint = _("On your roll, and on the dodge")
    return [Stepper("wager", _("Wager"), low=-limit, high=limit, hint=hint, against=against)]


def _psychic_attack(fight: Fight, actor: Fighter, proposed: list[Fighter]) -> Option:
    targets = _targets(fight, actor)
    return Option(
        {"do": "psychic_attack"},
        _("Psychic attack"),
        icon="mind",
        cost=_chance(fight, totals.stat(fight, actor, "psychic_attack")),
        fields=[
            target_field(targets, proposed),
            *options_field(fight, actor),
            *_finishing(targets),
            *_GM_CALLS,
        ],
    )


def _skills(fight: Fight, slot: Slot) -> list[Option]:
    skills = [
        Option(name, name, cost=_chance(fight, totals.skill(fight, slot, name)))
        for name in fight[slot.who].sheet.skills
    ]
    fields = [Tiles("skill", _("Skill"), skills, compact=True), *_GM_CALLS]
    return [Option({"do": "skill"}, _("Use a skill"), icon="dice", fields=fields)] if skills else []


def _wait(fight: Fight, slot: Slot) -> Option:
    awaited = initiative.can_wait_for(fight, slot)
    # Offering a player a wait with nobody in sight to wait for would give the hidden away.
    seen = any(not each.hidden for each in awaited)
    return Option(
        {"do": "wait"},
        _("Wait"),
        icon="wait",
        cost=_("Act later"),
        barred=None if seen else _("There is nobody to wait for."),
        fields=[Targets("wait_for", _("Act just after"), awaited)],
    )
