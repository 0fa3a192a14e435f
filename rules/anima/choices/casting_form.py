"""The parts of the declaration's form that belong to wizards, psychics and Ki users."""

from collections.abc import Iterator, Sequence

from rules.anima import equipment, tables, totals
from rules.anima.spells import Castable, Outcome, Power, Spell
from rules.anima.state import Fight, Fighter, in_play
from rules.anima.supernatural import pools, upkeep
from rules.anima.terms import GRADES, STATES, Grade
from rules.engine.board.approach import nearest_enemies
from rules.engine.board.measure import area_field
from rules.engine.steps.declaring import in_sequence, target_field
from rules.engine.values.fields import Field, Flag, Option, Stepper, Targets, Tiles
from rules.engine.values.schema import MAX_NUMBER
from rules.engine.values.text import Label, Text, _, _n

_NONE = Option(None, _("None"))
_NEVER = MAX_NUMBER
_HINT_LENGTH = 160
_KEEP = Tiles(
    "keep",
    _("Maintain it"),
    [Option(value=True, label=_("If it can be")), Option(value=False, label=_("No"))],
    compact=True,
    folded=True,
)


class CastingForm:
    def __init__(self, fight: Fight, fighter: Fighter) -> None:
        self.fight, self.fighter, self.sheet = fight, fighter, fighter.sheet
        self.opened = upkeep.forecast(fight, fighter, [])[1]
        self.gain = pools.zeon_gain(self.sheet, [], totals.penalty(fight, fighter))

    def actions(self, targets: Sequence[Fighter], of_attacks: Sequence[Field]) -> Iterator[Option]:
        """Attacks are apart from the rest, since their likely target is an enemy and not oneself."""
        fight, fighter, sheet = self.fight, self.fighter, self.sheet
        distance = Stepper(
            "distance", _("Distance (m)"), 0, MAX_NUMBER, tables.USUAL_SHOT, decimal=True, folded=True
        )
        aimed: list[Field] = [target_field(targets, nearest_enemies(fight, fighter)), distance, *of_attacks]
        if any(each.sheet.is_mass for each in targets):
            aimed.append(Stepper("caught", _("Members of a mass caught"), 1, MAX_NUMBER, 1, folded=True))
        living = [each for each in fight.present if in_play(each)]
        everyone = sorted(living, key=lambda each: (each.id != fighter.id, each.side != fighter.side))
        lists: list[tuple[str, Sequence[Castable], Text, Text]] = [
            ("cast", sheet.spells, _("Attack spell"), _("Other spell")),
            ("power", sheet.powers, _("Attack power"), _("Other power")),
        ]
        for do, known, *titles in lists:
            for hostile, title in zip((True, False), titles, strict=True):
                if own := [each for each in known if each.hostile == hostile]:
                    fields = [self._list(own), *(aimed if hostile else [target_field(everyone)])]
                    if any(grade.area for each in own for grade in each.grades):
                        others = targets if hostile else everyone
                        fields.insert(
                            2,
                            Targets(
                                "targets",
                                _("Also in the area"),
                                others,
                                many=True,
                                optional=True,
                                folded=True,
                            ),
                        )
                    fields += [*(self._free_points(hostile=hostile) if do == "power" else ()), _KEEP]
                    barred = equipment.cannot_attack(fighter) if hostile else None
                    icon = "burst" if hostile else "spark"
                    yield Option({"do": do}, title, icon=icon, barred=barred, fields=fields)
        if sheet.powers:
            yield Option({"do": "concentrate"}, _("Concentrate"), icon="eye")

    def _list(self, known: Sequence[Castable]) -> Tiles:
        if spells := [each for each in known if isinstance(each, Spell)]:
            spells.sort(key=lambda each: min(self._wait(each, grade) for grade in each.by_grade))
            return Tiles("", _("Spell"), [self._spell(each) for each in spells], compact=True)
        powers = [
            Option({"power": each.name}, each.name, hint=_brief(each.text), fields=self._aim(*each.grades))
            for each in known
            if isinstance(each, Power)
        ]
        return Tiles("", _("Psychic power"), powers, compact=True)

    def _aim(self, *grades: Outcome) -> Sequence[Field]:
        """Only an area is aimed at a point. For anything else, a tap on the map must pick the target."""
        return area_field(self.fight, self.fighter) if any(grade.area for grade in grades) else ()

    def _wait(self, spell: Spell, grade: Grade) -> int:
        """The rounds of accumulation that it needs first."""
        status, cost = self.opened.status, pools.price(self.opened, spell, grade).zeon
        if spell.by_grade[grade].intelligence > self.sheet.intelligence:
            return _NEVER
        if cost <= status.zeon_at_hand:
            return 0
        return -((status.zeon_at_hand - cost) // self.gain) if self.gain and cost <= status.zeon else _NEVER

    def _cost(self, spell: Spell, grade: Grade) -> Text:
        price, wait = pools.price(self.opened, spell, grade), self._wait(spell, grade)
        if (needed := spell.by_grade[grade].intelligence) > self.sheet.intelligence:
            return _("needs Intelligence {n}", n=needed)
        if wait == _NEVER:
            return _("{cost} Zeon, out of reach", cost=price.zeon)
        if wait:
            return _n("{cost} Zeon, in {n} round", "{cost} Zeon, in {n} rounds", wait, cost=price.zeon)
        if price.prepared and not price.zeon:
            return _("prepared")
        return _("innate") if price.innate else _("{n} Zeon", n=price.zeon)

    def _spell(self, spell: Spell) -> Option:
        names = sorted(
            spell.by_grade, key=lambda each: (self._wait(spell, each) > 0, not self._is_ready(spell, each))
        )
        grades = [
            Option(
                {"grade": name},
                GRADES[name],
                cost=self._cost(spell, name),
                hint=_summary(spell.by_grade[name]),
                fields=self._aim(spell.by_grade[name]),
            )
            for name in names
        ]
        cost = self._cost(spell, names[0])
        if len(grades) == 1 or self._wait(spell, names[0]) == _NEVER:
            return Option(
                {"spell": spell.name}, spell.name, cost=cost, hint=grades[0].hint, fields=grades[0].fields
            )
        fields = [Tiles("", _("Grade"), grades, compact=True)]
        return Option({"spell": spell.name}, spell.name, cost=cost, fields=fields)

    def _is_ready(self, spell: Spell, grade: Grade) -> bool:
        return pools.put_aside(self.opened, spell.name, grade) is not None

    def _free_points(self, *, hostile: bool) -> Iterator[Field]:
        if not (most := min(tables.MAX_FREE_POINTS, self.fighter.status.psychic_points)):
            return
        uses = [("boost", _("Free points on the potential"), tables.BOOST)]
        uses += [("focus", _("Free points on the projection"), tables.FOCUS)] * hostile
        for name, title, worth in uses:
            points = [Option(n, str(n), cost=_("{value:+}", value=n * worth)) for n in range(1, most + 1)]
            yield Tiles(name, title, [_NONE, *points], compact=True, folded=True)
        yield Flag("no_fatigue", _("A free point against fatigue"), folded=True)

    def standing(self, fatigue: Field) -> Iterator[Tiles]:
        """What takes no action."""
        sheet = self.sheet
        if sheet.zeon:
            options = [
                Option(
                    {"do": "accumulate"},
                    _("Accumulate"),
                    cost=_("{value:+}", value=self.gain),
                    fields=[fatigue],
                )
            ]
            if spells := list(filter(None, map(self._to_prepare, sheet.spells))):
                fields = [Tiles("", _("Spell"), spells, compact=True), fatigue]
                options.append(Option({"do": "prepare"}, _("Prepare a spell"), fields=fields))
            yield Tiles("", _("Zeon"), [Option(None, _("Store none")), *options], compact=True)
        if sheet.ki:
            options = [Option(None, _("Store none")), Option({"do": "accumulate_ki"}, _("Accumulate"))]
            yield Tiles("", _("Ki"), options, compact=True)
        techniques = [
            Option(
                {"do": "technique", "technique": each.name},
                each.name,
                cost=_("{n} Ki", n=each.cost.total)
                if pools.can_start(self.opened, each)
                else _("{n} Ki, not yet", n=each.cost.total),
                hint=_brief(each.text),
            )
            for each in sorted(sheet.techniques, key=lambda each: not pools.can_start(self.opened, each))
        ]
        held = [
            Option({"do": "release", "name": each.name}, each.name) for each in self.fighter.status.in_force
        ]
        for title, options in ((_("Technique"), techniques), (_("Let go of"), held)):
            if options:
                yield Tiles("", title, [_NONE, *options], compact=True)
        for title, options in ((_("Another technique"), techniques), (_("Also let go of"), held)):
            if len(options) > 1:
                yield Tiles("", title, [_NONE, *options], compact=True)

    def _to_prepare(self, spell: Spell) -> Option | None:
        grades = [
            Option(
                name,
                GRADES[name],
                cost=_("{n} Zeon", n=pools.price(self.opened, spell, name).zeon or grade.cost),
            )
            for name, grade in spell.by_grade.items()
            if grade.intelligence <= self.sheet.intelligence
        ]
        fields = [Tiles("grade", _("Grade"), grades, compact=True)] if len(spell.grades) > 1 else []
        return (
            Option({"spell": spell.name}, spell.name, cost=grades[0].cost, fields=fields) if grades else None
        )


def _brief(text: str) -> str:
    return text if len(text) <= _HINT_LENGTH else text[:_HINT_LENGTH].rstrip() + "…"


def _summary(grade: Outcome) -> Label:
    parts: list[Label | None] = [
        _("damage {n}", n=grade.damage) if grade.damage else None,
        _("{n} points", n=grade.shield) if grade.shield else None,
        _("radius {n} m", n=grade.area) if grade.area else None,
        _("resistance {n}", n=grade.resistance) if grade.resistance else None,
        STATES[grade.state] if grade.state else None,
    ]
    figures = [each for each in parts if each]
    return in_sequence(figures) if figures else _brief(grade.text)
