"""The GM's calls about who stands where, as chips on the card. They start from what the action says."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from rules.engine.steps.prompts import Flow, Question, ask
from rules.engine.values.fields import Chips, Option
from rules.engine.values.text import Label, Refusal, Text, _
from rules.saga.actions import AreaAttack, Cover, Strike
from rules.saga.state import Fight, Fighter

StrikeT = TypeVar("StrikeT", bound=Strike)

_SHELTER = {
    "cover": _("Cover"),
    "improved_cover": _("Improved cover"),
    "concealment": _("Concealment"),
    "total_concealment": _("Total concealment"),
}
_MELEE = {**_SHELTER, "flanking": _("Flanking")}
_RANGED = {**_SHELTER, "into_melee": _("Into melee")}


def chips(
    kind: str, about: Fighter, title: Text, labels: Callable[[], Mapping[str, Label]], ticked: list[str]
) -> Question[list[str]]:
    """A ruling that ticks any number of options."""

    def describe(chosen: list[str]) -> Label:
        known = labels() if chosen else {}
        return _("{items}", items=[known[value] for value in chosen]) if chosen else _("None")

    def objections(chosen: list[str]) -> Iterable[Text]:
        if unknown := set(chosen) - labels().keys():
            raise Refusal(_("“{answer}” is not one of the choices.", answer=min(unknown)))
        return ()

    return Question(
        kind=kind,
        role="ruling",
        who=about,
        title=title,
        shape=list[str],
        default=ticked,
        form=lambda: Chips("", title, [Option(value, label) for value, label in labels().items()]),
        describe=describe,
        objections=objections,
    )


def names(fighters: Iterable[Fighter]) -> dict[str, Label]:
    return {fighter.id: _("{who}", who=fighter) for fighter in fighters}


def of_strike(fight: Fight, actor: Fighter, action: StrikeT, *, melee: bool) -> Flow[StrikeT]:
    labels = _MELEE if melee else _RANGED
    holds = {
        "cover": action.cover == "normal",
        "improved_cover": action.cover in {"improved", "total"},
        "concealment": action.concealment == "normal",
        "total_concealment": action.concealment == "total",
        "flanking": action.flanking,
        "into_melee": action.into_melee,
    }
    ticked = [name for name in labels if holds[name]]
    chosen = yield from ask(fight, chips("situation", actor, _("Situation"), lambda: labels, ticked))
    return replace(
        action,
        cover="improved" if "improved_cover" in chosen else "normal" if "cover" in chosen else None,
        concealment="total"
        if "total_concealment" in chosen
        else "normal"
        if "concealment" in chosen
        else None,
        flanking="flanking" in chosen if melee else action.flanking,
        into_melee="into_melee" in chosen,
    )


def of_area(
    fight: Fight, actor: Fighter, action: AreaAttack, targets: Sequence[Fighter]
) -> Flow[dict[str, Cover]]:
    if not targets:
        return {}
    ticked = [who for who in action.targets if who in action.cover]
    chosen = yield from ask(
        fight, chips("sheltered", actor, _("Behind cover"), lambda: names(targets), ticked)
    )
    return {who: action.cover.get(who, "normal") for who in chosen}
