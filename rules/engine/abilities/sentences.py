"""An ability's definition, read aloud."""

from collections.abc import Iterator, Sequence

import msgspec

from rules.engine.abilities.common import DEFAULT_ROUNDS, WHO, has_effect
from rules.engine.abilities.definitions import Ability, Operation
from rules.engine.abilities.vocabulary import Vocabulary, Word
from rules.engine.values.bonuses import Bonus, Condition
from rules.engine.values.fields import Json
from rules.engine.values.text import Label, Text, _, _n

NEGATION = _("it is false that")
FURTHER_ROUNDS = _("round(s) after this one")


def sentences(words: Vocabulary, ability: Ability) -> Iterator[Text]:
    for bonus in ability.modifiers:
        yield _sentence(_conditions(words, bonus.when), [_bonus(words, bonus)])
    for trigger in ability.triggers:
        causes = [words.events[trigger.on], *_conditions(words, trigger.when)]
        yield _sentence(causes, [_operation(words, each) for each in trigger.do])
    if action := ability.action:
        results = [_operation(words, each) for each in action.do]
        yield _sentence([_("it is used as an action")], results)
    if ability.when:
        yield _("Only when {causes}.", causes=_conditions(words, ability.when))
    if ability.option:
        yield _("It counts only in an attack that chooses it.")
    if isinstance(ability.uses, int):
        yield _n("{n} use {period}.", "{n} uses {period}.", ability.uses, period=words.periods[ability.per])


def _sentence(causes: Sequence[Label], results: Sequence[Label]) -> Text:
    results = results or [_("nothing happens")]
    if causes:
        return _("When {causes}, {results}.", causes=causes, results=results)
    return _("Always: {results}.", results=results)


def _bonus(words: Vocabulary, bonus: Bonus) -> Text:
    amount = bonus.add * bonus.times if isinstance(bonus.add, int) else _amount(words, bonus.add)
    change = _("{amount:+} {stat}", amount=amount, stat=words.statistics[bonus.to])
    return _("the opponent has {change}", change=change) if bonus.whom == "opponent" else change


def _conditions(words: Vocabulary, conditions: Sequence[Condition]) -> list[Label]:
    return [_condition(words, each) for each in conditions]


def _condition(words: Vocabulary, condition: Condition) -> Label:
    name, argument = (condition, None) if isinstance(condition, str) else next(iter(condition.items()))
    return _phrase(
        words, NEGATION if name == "not" else words.conditions[name].label, words.conditions[name], argument
    )


def _operation(words: Vocabulary, operation: Operation) -> Label:
    name = next(key for key in operation if key in words.operations)
    word, argument, who = (
        words.operations[name],
        operation[name],
        WHO.get(operation.get("who", "self"), WHO["self"]),
    )
    if name == "effect":
        changes = {
            stat: each if isinstance(each, int) else _amount(words, each) for stat, each in argument.items()
        }
        said: Label = has_effect(words, who, changes, operation.get("rounds", DEFAULT_ROUNDS))
    elif name in {"heal", "lose"}:
        said = _spaced(who, word.label, _amount(words, argument))
    else:
        settings = [listed[operation.get(key, next(iter(listed)))] for key, listed in word.settings.items()]
        said = _spaced(_phrase(words, word.label, word, argument), *settings)
    if conditions := _conditions(words, operation.get("when", ())):
        return _("{result} if {causes}", result=said, causes=conditions)
    return said


def _phrase(words: Vocabulary, label: Text, word: Word[Json], argument: Json) -> Label:
    if word.choices:
        return _spaced(label, word.choices[argument])
    match word.takes:
        case "nothing":
            return label
        case "condition":
            return _spaced(label, _condition(words, argument))
        case "conditions":
            return _("{label} ({listed})", label=label, listed=_conditions(words, argument))
        case "bonuses":
            bonuses = [_bonus(words, each) for each in msgspec.convert(argument, list[Bonus])]
            return _("{label} ({listed})", label=label, listed=bonuses)
        case "statistics":
            return _("{label} ({listed})", label=label, listed=[words.statistics[each] for each in argument])
    return _spaced(label, _amount(words, argument))


def _amount(words: Vocabulary, amount: Json) -> Label:
    if isinstance(amount, list):
        return "/".join(map(str, amount))
    return words.quantities[amount].label if amount in words.quantities else str(amount)


def _spaced(*parts: Label) -> Text:
    return _("{parts:spaced}", parts=parts)
