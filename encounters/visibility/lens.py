"""One viewer's knowledge of a fight's cast: who they see, what they call them, whose numbers they know."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from msgspec import Struct, structs

from rules.engine.board.measure import is_fogged
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import PARTY, AnyFighter
from rules.engine.values.cards import EVERYONE, Note
from rules.engine.values.phrases import SOMEONE
from rules.engine.values.text import Label, Secrecy, Text, Who


class Identity(Struct, frozen=True, omit_defaults=True):
    """How a fighter is presented. The log keeps this with each card, since a fighter can be undone away."""

    name: str
    side: str
    hidden: bool = False
    mask: str = ""
    fogged: bool = False
    alias: str = ""
    """Its name as players number it, where that is not the GM's number."""


class SeenFighter(Struct, frozen=True):
    """A fighter as one viewer knows it."""

    id: str
    name: Label
    ally: bool = False
    hidden: bool = False
    portrait: str = ""
    """The address of its picture, if it has one that this viewer may see."""

    @property
    def monogram(self) -> str:
        if not isinstance(self.name, str):
            return "?"
        first, *others = self.name.split() or ["?"]
        if others and others[-1].isdigit():
            return (first[0].upper() + others[-1])[:4]
        return (first[0] + others[-1][0]).upper() if others else first[0].upper() + first[1:2]

    @property
    def side(self) -> str:
        return "ally" if self.ally else "foe"


UNKNOWN = SeenFighter("", SOMEONE)
_WITHHELD = "withheld"
_PLAIN = frozenset({int, float, str})


def identities_of(fight: AnyFight) -> dict[str, Identity]:
    return {each.id: _identity(fight, each) for each in fight.fighters.values()}


def _identity(fight: AnyFight, fighter: AnyFighter) -> Identity:
    alias = fighter.seen_as.get(fighter.name, fighter.name)
    return Identity(
        fighter.name,
        fighter.side,
        hidden=fighter.hidden or (fighter.gone and not fighter.seen_as),
        mask=fighter.seen_as.get(fighter.mask, "" if fighter.hidden else fighter.mask),
        fogged=is_fogged(fight, fighter),
        alias=alias if alias != fighter.name else "",
    )


class Lens(Struct, frozen=True):
    identities: Mapping[str, Identity]
    gm: bool = False
    own: frozenset[str] = frozenset()
    secret_rolls: bool = False
    portraits: Mapping[str, str] = {}
    """The address of each fighter's picture, whoever may see it."""

    def as_of(self, then: Mapping[str, Identity], *, secret_rolls: bool) -> Self:
        """For an entry of the log: what was hidden then stays so, and a mask put on since applies too."""
        cast = {
            who: structs.replace(was, mask=self.identities.get(who, was).mask or was.mask)
            for who, was in then.items()
        }
        portraits = {who: self.portraits[who] for who in then if who in self.portraits and self.sees(who)}
        return structs.replace(self, identities=cast, secret_rolls=secret_rolls, portraits=portraits)

    def shared(self) -> Self:
        """For what is pushed once to all the players, even to one whose character has changed sides."""
        return structs.replace(self, own=frozenset())

    def sees(self, who: str) -> bool:
        return who in self.identities and (self.gm or not self.identities[who].hidden)

    def watches(self, who: str) -> bool:
        """Whether this viewer can tell what it does. A fogged enemy keeps only its place in the order."""
        return self.sees(who) and (not self.identities[who].fogged or self.knows(who))

    def knows(self, of: str) -> bool:
        """Whether this viewer may have the numbers of a fighter, or those marked for everyone."""
        if self.gm or of == EVERYONE or of in self.own:
            return True
        return self.sees(of) and self.identities[of].side == PARTY

    def learns(self, secrecy: Secrecy) -> bool:
        if self.knows(secrecy.of):
            return True
        if secrecy.fact == "rolls":
            return not self.secret_rolls
        if secrecy.fact == "abilities" and self.sees(secrecy.of):
            return not (self.identities[secrecy.of].mask or self.identities[secrecy.of].fogged)
        return False

    def face(self, who: str) -> SeenFighter:
        if not self.sees(who):
            return UNKNOWN
        identity = self.identities[who]
        if identity.mask and not self.gm:
            return SeenFighter(who, identity.mask, identity.side == PARTY)
        name = identity.name if self.gm else identity.alias or identity.name
        return SeenFighter(who, name, identity.side == PARTY, identity.hidden, self.portraits.get(who, ""))

    def text(self, label: Label) -> Label:
        """A message with each fighter replaced by its face. The unseen are "Someone", or unlisted."""
        return self._faces(label, None)  # type: ignore[no-any-return]

    def whole(self, label: Label, *, unnamed: str = "") -> Label | None:
        """Like `text`, but nothing at all if it would tell a secret, or of someone unseen but `unnamed`."""
        unseen: set[str] = set()
        text: Label = self._faces(label, unseen)
        return None if unseen - {unnamed} else text

    def notes(self, notes: Iterable[Note], *, unnamed: str = "") -> list[Label]:
        return [
            text for note in notes if self.knows(note.of) and (text := self.whole(note.text, unnamed=unnamed))
        ]

    def _faces(self, value: Any, unseen: set[str] | None) -> Any:
        if isinstance(value, Text):
            if value.secrecy and not self.learns(value.secrecy):
                if unseen is not None and value.secrecy.otherwise is None:
                    unseen.add(_WITHHELD)
                return self._faces(value.secrecy.otherwise or "", unseen)
            if not value.values and not value.secrecy:
                return value
            values = value.values.copy()
            for name, each in values.items():
                if type(each) not in _PLAIN:
                    values[name] = self._faces(each, unseen)
            return Text(value.key, values, value.plural)
        if isinstance(value, Who):
            if unseen is not None and not self.sees(value.id):
                unseen.add(value.id)
            return self.face(value.id)
        if isinstance(value, list):
            seen = [each for each in value if not isinstance(each, Who) or self.sees(each.id)]
            return [self._faces(each, unseen) for each in seen or value[:1]]
        return value
