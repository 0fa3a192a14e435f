"""Reads abilities that a GM wrote. Whatever passes can be played."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

import msgspec
from msgspec.structs import replace

from rules.engine.abilities.common import SETTINGS, WHO
from rules.engine.abilities.definitions import Ability, Activity, Operation, Trigger, id_of
from rules.engine.abilities.rules import AbilityRules
from rules.engine.abilities.vocabulary import Word
from rules.engine.values.bonuses import Bonus
from rules.engine.values.dice import read_formula
from rules.engine.values.fields import Json
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.engine.values.text import Refusal, _, name_of
from rules.engine.values.validation import NOT_TEXT, convert
from rules.engine.values.words import tidy

MAX_ABILITIES = 200
MAX_TEXT_LENGTH = 1000
MAX_LIST_LENGTH = 20
MAX_VALUES = 1000
"""In one ability, counting every number, word, list and table."""
MAX_NESTING = 5
"""Of conditions inside conditions."""
MAX_AMOUNT = 9999
MAX_DICE = 100

TOO_MANY = _("A library holds at most {n} abilities.", n=MAX_ABILITIES)
_MAX_DEPTH = 2 * MAX_NESTING + 8


def read_abilities(rules: AbilityRules, written: Sequence[Json]) -> list[Ability]:
    if len(written) > MAX_ABILITIES:
        raise Refusal(TOO_MANY)
    found: dict[str, Ability] = {}
    for ability in (read_ability(rules, each) for each in written):
        if found.setdefault(ability.id, ability) is not ability:
            raise Refusal(_("Two abilities are named “{name}”.", name=ability.name))
    return list(found.values())


def read_ability(rules: AbilityRules, written: Json) -> Ability:
    """A refusal names the ability and the field. Its `field` is the path, counted from 1."""
    try:
        _check_size(written)
        ability = convert(written, Ability)
        _Checker(rules).ability(ability)
    except Refusal as refusal:
        given = written.get("name") if isinstance(written, dict) else None
        name = (
            tidy(given).encode(errors="replace").decode().replace("\0", "") if isinstance(given, str) else ""
        )
        reason, place = refusal.reason, refusal.field
        if place:
            reason = _("in “{place}”, {fault}", place=place, fault=reason)
        raise Refusal(_("The ability “{name}”: {reason}", name=name or "?", reason=reason), place) from None
    namesakes = (each for each in rules.catalogue.values() if id_of(name_of(each.name)) == ability.id)
    alias = "" if ability.id in rules.catalogue else next((each.alias for each in namesakes), "")
    return replace(ability, name=name_of(ability.name).strip(), alias=ability.alias or alias)


def _check_size(written: Json) -> None:
    waiting, seen = [(written, 0)], 0
    while waiting:
        value, depth = waiting.pop()
        inside = (
            [*value, *value.values()] if isinstance(value, dict) else value if isinstance(value, list) else []
        )
        seen += len(inside)
        if seen > MAX_VALUES:
            raise Refusal(_("it is too large, with more than {n} words and numbers.", n=MAX_VALUES))
        if depth > _MAX_DEPTH:
            raise _too_deep()
        if isinstance(value, str) and any(each == "\0" or "\ud800" <= each <= "\udfff" for each in value):
            raise Refusal(NOT_TEXT)
        waiting += [(each, depth + 1) for each in inside]


def _too_deep() -> Refusal:
    return Refusal(_("conditions are nested at most {n} deep.", n=MAX_NESTING))


@contextmanager
def _at(step: str | int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.reason, f"{step}.{refusal.field}".strip(".")) from None


def _listed(items: Json) -> Iterator[tuple[int, Json]]:
    if len(convert(items, list)) > MAX_LIST_LENGTH:
        raise Refusal(_("its length must be at most {limit}.", limit=MAX_LIST_LENGTH))
    return enumerate(items, 1)


def _tiers(amount: Json) -> list[Json]:
    return [each for _place, each in _listed(amount)] if isinstance(amount, list) and amount else [amount]


def _shown(value: Json) -> str:
    return tidy(value if isinstance(value, str) else msgspec.json.encode(value).decode())


def _among(value: Json, known: Collection[Json], field: str = "") -> None:
    if value not in list(known):
        raise Refusal(_("“{value}” is not one of the choices.", value=_shown(value)), field)


def _text(value: Json, field: str, longest: int, *, required: bool = False) -> None:
    with _at(field):
        if len(convert(value, str)) > longest:
            raise Refusal(_("the text is longer than {limit} characters.", limit=longest))
        if required and not value.strip():
            raise Refusal(_("it cannot be empty."))


def _number(value: Json, least: int = -MAX_AMOUNT) -> None:
    if type(value) is not int or not least <= value <= MAX_AMOUNT:
        raise Refusal(_("a whole number from {least} to {most} is expected.", least=least, most=MAX_AMOUNT))


class _Checker:
    """Where a game's word is in no vocabulary, the built-in abilities show what it can be."""

    def __init__(self, rules: AbilityRules) -> None:
        self.words, self.built_in = rules.vocabulary, rules.catalogue

    def ability(self, ability: Ability) -> None:
        _text(ability.name, "name", MAX_NAME_LENGTH, required=True)
        _text(ability.text, "text", MAX_TEXT_LENGTH)
        if len(name_of(ability.name).strip().splitlines()) > 1:
            raise Refusal(_("it must fit on one line."), "name")
        models = self.built_in.values()
        self.bonuses(ability.modifiers, "modifiers")
        self.conditions(ability.when, "when")
        with _at("triggers"):
            for number, trigger in _listed(ability.triggers):
                with _at(number):
                    self.trigger(trigger)
        if ability.action:
            with _at("action"):
                self.action(ability.action)
        for field, amount in (("uses", ability.uses), ("most", ability.most)):
            with _at(field):
                self.amount(0 if amount is None else amount, least=0)
        if ability.most is not None and all(each.most is None for each in models):
            raise Refusal(_("there is no field “{field}”.", field="most"))
        _among(ability.per, self.words.periods, "per")
        _among(ability.choice, {"", *(each.choice for each in models)}, "choice")
        _among(ability.alias, {"", *self.built_in}, "alias")
        for trait in ability.traits:
            _among(trait, {*self.words.traits, *(one for each in models for one in each.traits)}, "traits")
        for lower in ability.replaces:
            _among(lower, self.built_in, "replaces")

    def bonuses(self, bonuses: list[Bonus], field: str) -> None:
        with _at(field):
            for number, bonus in _listed(bonuses):
                with _at(number):
                    self.statistic(bonus.to, "to")
                    with _at("add"):
                        self.amount(bonus.add)
                    with _at("times"):
                        _number(bonus.times)
                    _among(bonus.type, {"", *self.words.bonus_types}, "type")
                    _among(bonus.whom, WHO, "whom")
                    self.conditions(bonus.when, "when")

    def statistic(self, name: str, field: str = "") -> None:
        if name not in self.words.statistics:
            raise Refusal(_("there is no statistic “{name}”.", name=tidy(name)), field)

    def trigger(self, trigger: Trigger) -> None:
        if trigger.on not in self.words.events:
            raise Refusal(_("there is no event “{name}”.", name=tidy(trigger.on)), "on")
        models = [one for each in self.built_in.values() for one in each.triggers if one.on == trigger.on]
        _text(trigger.ask, "ask", MAX_TEXT_LENGTH)
        _among(trigger.answers, {"", *(each.answers for each in models)}, "answers")
        _among(trigger.kind, {"", *(each.kind for each in models)}, "kind")
        self.conditions(trigger.when, "when")
        self.operations(trigger.do, "do", trigger.on)

    def action(self, action: Activity) -> None:
        if not (models := [each.action for each in self.built_in.values() if each.action]):
            raise Refusal(_("this game has no abilities that are actions."))
        for field in ("cost", "targets", "check", "against"):
            _among(getattr(action, field), {getattr(each, field) for each in models}, field)
        with _at("tiers"):
            self.amount(action.tiers or 0)
        with _at("reach"):
            _number(action.reach, 0)
        self.conditions(action.affects, "affects")
        self.operations(action.do, "do", "action")
        self.operations(action.miss, "miss", "action")

    def conditions(self, conditions: Json, field: str, depth: int = 0) -> None:
        with _at(field):
            for number, condition in _listed(conditions):
                with _at(number):
                    self.condition(condition, depth)

    def condition(self, condition: Json, depth: int) -> None:
        if depth > MAX_NESTING:
            raise _too_deep()
        if not isinstance(condition, str) and not (isinstance(condition, dict) and len(condition) == 1):
            raise Refusal(_("“{value}” is not one condition.", value=_shown(condition)))
        name, argument = (condition, None) if isinstance(condition, str) else next(iter(condition.items()))
        if name not in self.words.conditions:
            raise Refusal(_("there is no condition “{name}”.", name=tidy(name)))
        self.argument(name, self.words.conditions[name], argument, depth)

    def operations(self, operations: list[Operation], field: str, event: str) -> None:
        with _at(field):
            for number, operation in _listed(operations):
                with _at(number):
                    self.operation(operation, event)

    def operation(self, operation: Operation, event: str) -> None:
        name = next((key for key in operation if key in self.words.operations), None)
        if name is None:
            others = (key for key in operation if key not in {"who", "rounds", "when"})
            raise Refusal(_("there is no operation “{name}”.", name=tidy(next(others, ""))))
        word = self.words.operations[name]
        if word.events and event not in word.events:
            raise Refusal(_("“{name}” cannot be done on “{event}”.", name=name, event=event))
        self.argument(name, word, operation[name], 0)
        self.conditions(operation.get("when", []), "when")
        for setting in (key for key in operation if key not in {name, "when"}):
            self.setting(name, setting, operation[setting])

    def setting(self, name: str, setting: str, value: Json) -> None:
        if listed := self.words.operations[name].settings.get(setting):
            _among(value, listed, setting)
            return
        if setting in SETTINGS.get(name, ()):
            known: list[Json] = list(WHO) if setting == "who" else [0]
        else:
            known = [
                each[setting]
                for each in operations_in(self.built_in.values())
                if {name, setting} <= set(each)
            ]
        if not known:
            raise Refusal(_("there is no field “{field}”.", field=tidy(setting)))
        with _at(setting):
            if type(known[0]) is int and (type(value) is int or value not in known):
                _number(value, min(0, known[0]))
            else:
                _among(value, known)

    def argument(self, name: str, word: Word[Json], value: Json, depth: int) -> None:
        if word.takes == "conditions":
            self.conditions(value, name, depth + 1)
        elif word.choices:
            _among(value, word.choices, name)
        elif word.takes in {"name", "ability"}:
            _text(value, name, MAX_NAME_LENGTH, required=True)
        else:
            with _at(name):
                self.value(word.takes, value, depth)

    def value(self, takes: str, value: Json, depth: int) -> None:
        if takes == "condition":
            self.condition(value, depth + 1)
        elif takes == "statistics":
            if not convert(value, dict[str, Json]):
                raise Refusal(_("it cannot be empty."))
            for stat, amount in value.items():
                self.statistic(stat)
                with _at(stat):
                    self.amount(amount)
        elif takes == "bonuses":
            self.bonuses(convert(value, list[Bonus]), "")
        elif takes == "dice":
            for each in _tiers(value):
                self.dice(each)
        elif takes == "amount":
            self.amount(value)
        elif takes == "number":
            _number(value)
        else:
            _among(value, [None, True])

    def dice(self, value: Json) -> None:
        if not isinstance(value, str):
            _number(value, 0)
        if not isinstance(value, str) or value in self.words.quantities:
            return
        dice, constant = read_formula(tidy(value))
        if dice.number > MAX_DICE or max(dice.highest, abs(constant)) > MAX_AMOUNT:
            raise Refusal(
                _("an amount has at most {dice} dice, and reaches {n}.", dice=MAX_DICE, n=MAX_AMOUNT)
            )
        if not dice.count:
            _number(constant, 0)

    def amount(self, amount: Json, least: int = -MAX_AMOUNT) -> None:
        if isinstance(amount, str) and amount in self.words.quantities:
            return
        for each in _tiers(amount):
            _number(each, least)


def operations_in(abilities: Iterable[Ability]) -> Iterator[Operation]:
    for ability in abilities:
        for trigger in ability.triggers:
            yield from trigger.do
        if ability.action:
            yield from (*ability.action.do, *ability.action.miss)
