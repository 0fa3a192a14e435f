"""The options that an attack is `using`: offering them, judging them, and paying for them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rules.engine.abilities.definitions import Held, id_of
from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.rules import abilities_of, context_of, title
from rules.engine.abilities.uses import spend_use, uses_left
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.state.in_hand import AttackInHand, Chosen
from rules.engine.values.fields import Chips, Field, Option
from rules.engine.values.text import Refusal, Text, _, name_of


def chosen(using: Iterable[str]) -> dict[str, Chosen]:
    return {id_of(name): Chosen() for name in using}


def options_field(fight: AnyFight, fighter: AnyFighter) -> list[Field]:
    """Fills in an attack's `using`. A fighter with no option has no such field."""
    options = []
    for held in abilities_of(fight, fighter).options:
        ability, left = held.ability, uses_left(context_of(fight, fighter, held))
        options.append(
            Option(
                ability.alias or name_of(ability.name),
                ability.name,
                hint=ability.text,
                cost="" if left is None else _("{n} left", n=left),
                barred=_used_up(fighter, held) if left == 0 else None,
            )
        )
    return [Chips("using", _("Options"), options)] if options else []


def option_objections(fight: AnyFight, attacks: Sequence[AttackInHand]) -> Iterator[Text]:
    """Against the actions of one turn, which draw on the same uses."""
    wanted = Counter[str]()
    for attack in attacks:
        fighter = attack.attacker
        for ability_id in attack.using:
            if (held := _option(fight, fighter, ability_id)) is None:
                raise Refusal(
                    _("{who} has no option named “{name}”.", who=fighter, name=ability_id.replace("_", " "))
                )
            wanted[ability_id] += 1
            context = context_of(fight, fighter, held)
            with in_hand(fight, attack):
                left, suits = uses_left(context), context.all_hold(held.ability.when)
            if left is not None and wanted[ability_id] > left:
                yield _used_up(fighter, held)
            if not suits:
                yield _("{name} does not suit this attack.", name=title(held.ability.name, fighter))


def spend_options(fight: AnyFight, attack: AttackInHand) -> None:
    """Once for an action, hit or miss. The card names them, since one may have no modifier to show."""
    fighter = attack.attacker
    for held in filter(None, (_option(fight, fighter, each) for each in attack.using)):
        spend_use(context_of(fight, fighter, held))
        fight.record.cards[-1].note(_("Using {name}.", name=title(held.ability.name, fighter)), of=fighter)


def _option(fight: AnyFight, fighter: AnyFighter, ability_id: str) -> Held | None:
    return next(
        (each for each in abilities_of(fight, fighter).named(ability_id) if each.ability.option), None
    )


def _used_up(fighter: AnyFighter, held: Held) -> Text:
    return _("{name} has no use left.", name=title(held.ability.name, fighter))
