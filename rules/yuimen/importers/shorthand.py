"""In a table, figures and weapons may be written as on the forum."""

from rules.engine.importers.reader import Draft
from rules.engine.importers.shorthand import SCORE, Shorthand
from rules.engine.values.text import _
from rules.yuimen.importers import labels
from rules.yuimen.importers.gear import add_items
from rules.yuimen.sheet import MASTERIES


def _finish(draft: Draft) -> None:
    for given in draft.sheet.pop("weapons", ()):
        weapons, score = draft.sheet.setdefault("weapons", []), given.pop(SCORE, None)
        first = len(weapons)
        if "mastery" not in given:
            add_items(given["name"], "weapons", draft)
        if weapons[first:]:
            if weapons[first]["mastery"] == "armed":
                del weapons[first]["mastery"]
            weapons[first] |= {field: value for field, value in given.items() if field != "name"}
        elif "mastery" in given or len(given) > 1:
            weapons.append(given)
        if score is not None:
            mastery = weapons[first].get("mastery", "armed") if weapons[first:] else "unarmed"
            if draft.sheet.setdefault("masteries", {}).setdefault(mastery, score) != score:
                draft.warn(_("{name}: “{text}” is left out.", name=given["name"], text=str(score)))
            else:
                draft.warn(
                    _(
                        "{name}: its attack is the mastery “{mastery}”.",
                        name=given["name"],
                        mastery=MASTERIES[mastery],
                    )
                )


SHORTHAND = Shorthand(attack=SCORE, damage="force", figure=labels.figure, finish=_finish)
