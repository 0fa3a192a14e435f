"""Saga's side of the abilities mechanism."""

from collections.abc import Iterator, Mapping

from rules.engine.abilities.definitions import Ability, Activity, Held, Operation, Trigger
from rules.engine.abilities.rules import AbilityRules
from rules.engine.abilities.vocabulary import BASICS, Context, Vocabulary
from rules.engine.steps.prompts import Flow
from rules.engine.values.bonuses import Bonus
from rules.engine.values.fields import Json
from rules.engine.values.text import _
from rules.saga import totals
from rules.saga.combat import powers, reactions
from rules.saga.sheet import SKILLS, Sheet
from rules.saga.state import STANCES

WORDS = Vocabulary(
    statistics=dict(totals.EFFECT_STATS),
    events={"struck": _("an attack is about to hit it")},
    bonus_types={"dodge": _("Dodge")},
)
WORDS.condition("melee", _("the attack is in melee"))(lambda c, _a: c.attack and c.attack.details.melee)
WORDS.condition("ranged", _("the attack is ranged"))(lambda c, _a: c.attack and not c.attack.details.melee)
WORDS.condition("stance", _("its stance is"), "name", STANCES)(lambda c, name: c.owner.status.stance == name)
WORDS.condition("trained", _("it is trained in"), "name", SKILLS)(
    lambda c, name: name in c.owner.sheet.trained
)


@WORDS.operation("parry", _("Use the Force negates the attack"), events=("struck",))
def _parry(context: Context, _operation: Operation) -> Flow[None]:
    return reactions.parry(context)


@WORDS.operation("written_power", _("play a power of the sheet"), events=("action",))
def _written_power(context: Context, _operation: Operation) -> Flow[None]:
    assert context.event
    return powers.play_written(context.fight, context.owner, context.event.details)


_NIMBLE = {"trained": "acrobatics"}
_BUILT_IN = [
    Ability(
        _("Block"),
        _("A Use the Force check that reaches a melee attack negates it."),
        triggers=[Trigger("struck", [{"parry": True}], ["melee"], ask=_("Block the blow?"))],
    ),
    Ability(
        _("Deflect"),
        _("A Use the Force check that reaches a ranged attack negates it."),
        triggers=[Trigger("struck", [{"parry": True}], ["ranged"], ask=_("Deflect the shot?"))],
    ),
    Ability(
        _("Charge"),
        _("A charge gives +2 to its attack, and −2 to Reflex until one’s next turn."),
        [Bonus("reflex", -2)],
        everyone=True,
        when=[{"stance": "charge"}],
    ),
    Ability(
        _("Fighting defensively"),
        _("−5 to attacks and +2 to Reflex, or +5 if trained in Acrobatics."),
        [Bonus("attack", -5), Bonus("reflex", 2, type="dodge"), Bonus("reflex", 3, [_NIMBLE], "dodge")],
        everyone=True,
        when=[{"stance": "defensive"}],
    ),
    Ability(
        _("Total defence"),
        _("No attacks, and +5 to Reflex, or +10 if trained in Acrobatics."),
        [Bonus("reflex", 5, type="dodge"), Bonus("reflex", 5, [_NIMBLE], "dodge")],
        everyone=True,
        when=[{"stance": "total_defence"}],
    ),
]


class SagaAbilities(AbilityRules):
    vocabulary = BASICS | WORDS
    catalogue = {each.id: each for each in _BUILT_IN}
    adding_types = frozenset({"", "dodge"})

    def on_sheet(self, sheet: Sheet, known: Mapping[str, Ability]) -> Iterator[Held]:
        yield from (Held(known[talent]) for talent in dict.fromkeys(sheet.talents))
        for power in sheet.powers:
            action = Activity(power.cost, "any", [{"written_power": True}])
            yield Held(Ability(power.name, action=action, uses=power.uses or None, alias=power.name))

    def counts(self, context: Context, bonus: Bonus) -> bool:
        return bonus.type != "dodge" or not context.owner.status.flat_footed

    def consent(self, context: Context, trigger: Trigger) -> Flow[Json]:
        return reactions.offer_parry(context) if trigger.on == "struck" else super().consent(context, trigger)
