"""What a stat block says of the creature itself: size, levels, abilities, speeds and talents."""

import re

from rules.engine.importers.reader import Draft
from rules.engine.state.terrain import MAX_CELLS
from rules.engine.values.text import _
from rules.engine.values.words import outside_brackets
from rules.saga.importers import labels
from rules.saga.importers.blocks import Block

_LIKELY_SCORE = 60
_METRES_IN_A_SQUARE = 1.5
_FEET_IN_A_SQUARE = 5
_LIKELY_SPEED = 16
_CLASS = re.compile(
    r"(?P<name>(?:beast )?[a-z][a-z-]*) (?P<level>[0-9]{1,2})(?![0-9]|(?:st|nd|rd|th|e|er|eme)\b|-)"
)
_NOT_HEROIC = re.compile(r"hero(?:ic|ique)|beast|bete|creature")
_DARKVISION = re.compile(r"(?:senses?|sens)\b.{0,120}?(?:dark ?vision|vision dans le noir)", re.DOTALL)
_VEHICLE = re.compile(r"vehic[lu]|starfighter|walker|speeder|transport|capital ship|station|vaisseau|frigate")
SPEED = re.compile(
    r"(?<![0-9])([0-9]{1,4}(?:[.,]5)?)(?![0-9.,]* ?(?:km|kph|mph))[- ]?"
    r"(?:(?P<squares>squares?|sq\b|cases?|carres?)|(?P<metres>m\b|met(?:re|er)s?)|(?P<feet>ft|f[eo]{2}t|pieds?|'))?"
)
_MODES = {"fly": r"fly|\bvol", "swim": "swim|nage", "climb": "climb|escalade"}
_TALENTS = {"block": "block|parade|blocage", "deflect": "deflect|deviation"}


def read_classes(block: Block, figures: int, draft: Draft) -> None:
    """From the line such as "Medium Human Jedi 7/Jedi Knight 4"."""
    head = block.folded[max(0, figures - 400) : figures]
    sizes = list(labels.SIZE.finditer(head))
    line = ""
    if sizes:
        size = next((each for each in reversed(sizes) if f"\n{head}"[each.start()] == "\n"), sizes[-1])
        draft.sheet["size"] = size.lastgroup
        opening = head.rfind("\n", 0, size.start()) + 1
        line = head[opening if size.start() - opening < 40 else size.start() :]
    else:
        draft.warn(_("No size is printed: it is taken as Medium."))
        line = "\n".join(each for each in head.splitlines() if _NOT_HEROIC.search(each) or "/" in each)
    if end := labels.BEFORE_DEFENCES.search(line):
        line = line[: end.start()]
    _read_levels(line, draft)
    if re.search(r"\bdroide?\b", line) or "droid traits" in block.folded:
        draft.sheet["kind"] = "droid"
    elif _VEHICLE.search(line) and not _CLASS.search(line):
        draft.sheet["kind"] = "vehicle"
    if re.search(r"\b(?:beast|bete)\b", line):
        draft.sheet["beast"] = True
    if re.search(r"\bcyborg\b", line):
        draft.sheet["cyborg"] = True


def _read_levels(line: str, draft: Draft) -> None:
    classes = [
        each for each in _CLASS.finditer(outside_brackets(line).replace("\n", " ")) if each["name"] != "page"
    ]
    if not classes:
        draft.warn(_("No level is printed: it is taken as 1."))
        return
    plain = sum(int(each["level"]) for each in classes if _NOT_HEROIC.search(each["name"]))
    draft.sheet |= {"level": sum(int(each["level"]) for each in classes) - plain, "nonheroic_level": plain}


def read_abilities(text: str, draft: Draft) -> None:
    dexterity = next(
        (each for each in labels.ABILITIES["dexterity"].finditer(text) if _near(text, each, "intelligence")),
        None,
    )
    scores = {name: _near(text, dexterity, name) for name in labels.ABILITIES} if dexterity else {}
    draft.sheet |= {
        name: int(re.sub("[.,]", "", each[1])) for name, each in scores.items() if each and each[1]
    }
    if (constitution := scores.get("constitution")) and not constitution[1] and "kind" not in draft.sheet:
        draft.sheet["kind"] = "droid"
        draft.warn(_("It has no Constitution, so it is taken as a droid."))
    if draft.sheet.get("kind") == "vehicle":
        return
    if not scores or not all(scores.values()):
        draft.warn(_("Ability scores that are not printed are taken as 10."))
    for name in scores:
        if draft.sheet.get(name, 0) > _LIKELY_SCORE:
            draft.warn(
                _("An ability score of {n} may have a footnote mark stuck to it.", n=draft.sheet[name])
            )


def _near(text: str, dexterity: re.Match[str], ability: str) -> re.Match[str] | None:
    return labels.ABILITIES[ability].search(text, max(0, dexterity.start() - 40), dexterity.end() + 140)


def read_senses(text: str, draft: Draft) -> None:
    """Darkvision has no range in Saga, so it spans any map."""
    if _DARKVISION.search(text):
        draft.sheet["dark_sight"] = MAX_CELLS


def read_speeds(text: str, figures: int, draft: Draft) -> None:
    label = labels.SPEED.search(text, figures) or labels.SPEED.search(text)
    line = text[label.end() : label.end() + 200].partition("\n")[0] if label else ""
    ends = (each.search(line) for each in (labels.ATTACKS, labels.SECTION, labels.HIT_POINTS, labels.REFLEX))
    line = line[: min((end.start() for end in ends if end), default=len(line))]
    speeds = [
        (squares(speed), next((mode for mode, words in _MODES.items() if re.search(words, part)), "other"))
        for number, part in enumerate(re.split(r"[,;](?!5)|\bor\b|\bou\b", line))
        if (speed := SPEED.search(part)) and (speed.lastgroup or not number) and "starship" not in part
    ]
    if line.startswith(("immobile", "-")):
        draft.sheet["speed"] = 0
    elif not speeds:
        draft.warn(_("No speed is printed: it is taken as 6 squares."))
    else:
        (first, mode), *others = speeds
        draft.sheet["speed"] = first
        if first > _LIKELY_SPEED and not any(each.lastgroup for each in SPEED.finditer(line)):
            draft.warn(_("A speed of {n} has no unit: it is taken as squares.", n=first))
        moves = others if mode == "other" else speeds
        draft.sheet["speeds"] = {mode: length for length, mode in reversed(moves)}


def squares(speed: re.Match[str]) -> int:
    unit = _METRES_IN_A_SQUARE if speed["metres"] else _FEET_IN_A_SQUARE if speed["feet"] else 1
    return int(float(speed[1].replace(",", ".")) / unit)


def _listed(text: str, label: re.Pattern[str]) -> str:
    if not (start := label.search(text)):
        return ""
    end = labels.SECTION.search(text, start.end())
    return text[start.end() : end.start() if end else None]


def read_talents(text: str, defences: int, draft: Draft) -> None:
    life = labels.HIT_POINTS.search(text, defences)
    beside = text[defences : life.start()] if life else ""
    listed = ",".join((beside, _listed(text, labels.TALENTS), _listed(text, labels.OPTIONS)))
    names = {name.strip(" .") for name in re.split(r"[,;\n(]", listed)}
    draft.sheet["talents"] = [talent for talent, words in _TALENTS.items() if names & set(words.split("|"))]
    skills = _listed(text, labels.SKILLS)
    trained = {"initiative": "initiative", "acrobatics": "acrobati"}
    draft.sheet["trained"] = [skill for skill, word in trained.items() if word in skills]
    if winds := re.search(r"extra second wind(?: ?\(x?([1-9])\))?", text):
        draft.sheet["extra_second_winds"] = int(winds[1] or 1)
