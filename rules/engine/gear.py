"""What a fighter carries, as one list of things that can be taken from it and given to another."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.engine.state import ammunition
from rules.engine.state.fighter import AnyFighter, SheetVersion
from rules.engine.values.entries import named
from rules.engine.values.gear import MAX_POSSESSIONS, Possession
from rules.engine.values.schema import MAX_NUMBER
from rules.engine.values.text import Label, Refusal, Text, _
from rules.engine.values.words import fold

COINS, POSSESSION, WEAPON, THROWS, SHOTS = "coins", "possession", "weapon", "throws", "shots"


@dataclass(frozen=True)
class Thing:
    kind: str
    name: str
    title: Label
    quantity: int = 1
    note: Label = ""
    entry: Any = field(default=None, compare=False)
    """Its record on the sheet, for a weapon or the like."""

    @property
    def key(self) -> str:
        """The same for things that are alike, whoever has them and however many."""
        alike = [self.kind, self.name, self.note, self.entry]
        return blake2b(msgspec.json.encode(alike), digest_size=8).hexdigest()


def rewrite(fighter: AnyFighter, **changes: Any) -> None:
    """Give a fighter a new version of its sheet."""
    if any(isinstance(each, list) and len(each) > MAX_POSSESSIONS for each in changes.values()):
        raise Refusal(_("{who} has no room: a list holds {n} entries.", who=fighter, n=MAX_POSSESSIONS))
    fighter.version = SheetVersion(replace(fighter.sheet, **changes))


def added(count: int, more: int) -> int:
    if count + more > MAX_NUMBER:
        raise Refusal(_("A count is at most {n}.", n=MAX_NUMBER))
    return count + more


class GearRules:
    """For a game whose sheet has `possessions`, `experience`, `coins`, and `weapons` with `ammunition`."""

    coins: Mapping[str, Text] = {"money": _("Money")}
    """The sheet's fields for money."""
    experience_hint: Text = _("A suggestion: one point for each enemy overcome, shared out.")

    def experience(self, sheet: Any) -> int:
        """What overcoming this enemy is worth to the whole party."""
        return 1

    def weapons(self, fighter: AnyFighter) -> list[Any]:
        """Those that could change hands: not its fists, nor one that is broken."""
        return list(fighter.sheet.weapons)

    def is_thrown(self, weapon: Any) -> bool:
        """Whether its ammunition is the weapon itself."""
        return False

    def plain(self, weapon: Any) -> Any:
        """Without the figures that were its owner's."""
        return weapon

    def arm(self, fighter: AnyFighter, weapon: Any) -> None:
        rewrite(fighter, weapons=[*fighter.sheet.weapons, weapon])

    def disarm(self, fighter: AnyFighter, name: str) -> None:
        weapons = list(fighter.sheet.weapons)
        weapons.remove(named(weapons, name))
        rewrite(fighter, weapons=weapons)

    def things(self, fighter: AnyFighter) -> list[Thing]:
        """Those that have run out too."""
        sheet = fighter.sheet
        money = [Thing(COINS, name, title, getattr(sheet, name)) for name, title in self.coins.items()]
        return [*money, *self._arms(fighter), *self._possessions(fighter)]

    def _arms(self, fighter: AnyFighter) -> Iterator[Thing]:
        left, weapons = ammunition.remaining(fighter), self.weapons(fighter)
        copies = Counter(each.name for each in weapons)
        for name, count in copies.items():
            weapon = replace(self.plain(named(weapons, name)), ammunition=None)
            if name not in left:
                yield Thing(WEAPON, name, name, count, entry=weapon)
            elif self.is_thrown(weapon) or count > 1:
                yield Thing(THROWS, name, name, left[name], entry=weapon)
            else:
                yield Thing(WEAPON, name, name, entry=replace(weapon, ammunition=left[name]))
                yield Thing(SHOTS, name, _("{weapon}: ammunition", weapon=name), left[name])

    def take(self, fighter: AnyFighter, thing: Thing, count: int, *, for_good: bool) -> None:
        """Ammunition that is only used up keeps its place on the sheet, for a full recovery to refill."""
        if thing.kind == COINS:
            rewrite(fighter, **{thing.name: thing.quantity - count})
        elif thing.kind == POSSESSION:
            _unpack(fighter, thing.name, count, thing.note)
        elif thing.kind == WEAPON:
            for _copy in range(count):
                self.disarm(fighter, thing.name)
            if named(fighter.sheet.weapons, thing.name) is None:
                _unpack(fighter, thing.name, 1)
            fighter.status.ammunition = ammunition.carried(fighter.sheet, fighter.status.ammunition)
        else:
            most = ammunition.limits(fighter.sheet)[thing.name]
            _load(fighter, thing.name, thing.quantity - count, most - count * for_good)

    def give(self, fighter: AnyFighter, thing: Thing, count: int) -> None:
        """A weapon that it has already is a spare, among its possessions."""
        if thing.kind == COINS:
            rewrite(fighter, **{thing.name: added(getattr(fighter.sheet, thing.name), count)})
            return
        own = next((each for each in fighter.sheet.weapons if fold(each.name) == fold(thing.name)), None)
        name, spares = own.name if own else thing.name, count
        shots = count if thing.kind in {THROWS, SHOTS} else _shots_in(thing.entry, count)
        if own is None and thing.entry:
            self.arm(fighter, replace(thing.entry, ammunition=None if shots is None else 0))
            spares -= 1
        left = ammunition.remaining(fighter).get(name)
        if left is None and thing.kind == SHOTS:
            raise Refusal(_("{who} counts no ammunition for {weapon}.", who=fighter, weapon=thing.name))
        if left is not None and shots:
            left = added(left, shots)
            _load(fighter, name, left, max(left, ammunition.limits(fighter.sheet)[name]))
        if spares and (thing.kind in {WEAPON, POSSESSION} or left is None):
            # The possessions count the weapon in hand too, once they name it.
            listed = any(
                fold(each.name) == fold(name) and each.quantity for each in fighter.sheet.possessions
            )
            in_hand = bool(own or thing.entry) and not listed
            pack(fighter, name, spares + in_hand, str(thing.note))

    def _possessions(self, fighter: AnyFighter) -> Iterator[Thing]:
        """A stat block lists a weapon among the possessions too. Only the spares are things of their own."""
        in_hand = {fold(each.name) for each in fighter.sheet.weapons}
        weapons = {fold(each.name): each for each in self.weapons(fighter)}
        counts = Counter[tuple[str, str]]()
        for each in fighter.sheet.possessions:
            if wielded := each.quantity > 0 and fold(each.name) in in_hand:
                in_hand.remove(fold(each.name))
            if each.quantity > wielded or not wielded:
                counts[each.name, each.note] += each.quantity - wielded
        for (name, note), count in counts.items():
            if weapon := weapons.get(fold(name)):
                empty = replace(self.plain(weapon), ammunition=weapon.ammunition and 0)
                yield Thing(POSSESSION, name, _("{weapon} (spare)", weapon=name), count, note, empty)
            else:
                yield Thing(POSSESSION, name, name, count, note)


def _shots_in(weapon: Any, count: int) -> int | None:
    return None if weapon is None or weapon.ammunition is None else int(weapon.ammunition) * count


def pack(fighter: AnyFighter, name: str, count: int, note: str = "") -> None:
    held = list(fighter.sheet.possessions)
    for place, each in enumerate(held):
        if (each.name.casefold(), each.note) == (name.casefold(), note):
            held[place] = replace(each, quantity=added(each.quantity, count))
            break
    else:
        held.append(Possession(name, added(0, count), note))
    rewrite(fighter, possessions=held)


def _unpack(fighter: AnyFighter, name: str, count: int, note: Label | None = None) -> None:
    """With no `note`, whichever entry names this weapon."""
    kept = []
    for each in fighter.sheet.possessions:
        matches = fold(each.name) == fold(name) if note is None else (each.name, each.note) == (name, note)
        taken = min(count, each.quantity) if matches else 0
        count -= taken
        if not taken or each.quantity > taken:
            kept.append(replace(each, quantity=each.quantity - taken))
    rewrite(fighter, possessions=kept)


def _load(fighter: AnyFighter, name: str, left: int, most: int) -> None:
    if most != ammunition.limits(fighter.sheet)[name]:
        counts = iter([most])
        weapons = [
            replace(each, ammunition=next(counts, 0)) if each.name == name else each
            for each in fighter.sheet.weapons
        ]
        rewrite(fighter, weapons=weapons)
    fighter.status.ammunition = ammunition.carried(fighter.sheet, fighter.status.ammunition | {name: left})
