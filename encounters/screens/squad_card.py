"""The GM's card for a squad's turn, with a row for each member."""

from msgspec import Struct

from encounters.screens import squads
from encounters.screens.card_parts import CardAnswer, Ruling, answers_of, rulings_of
from encounters.screens.questions import CLOSED
from encounters.store.loaded import Snapshot
from encounters.visibility.cards import SeenCard, see_card
from encounters.visibility.lens import Lens, SeenFighter
from rules.engine.state.squads import row_key
from rules.engine.values.text import Label, Refusal, _


class SquadRow(Struct):
    face: SeenFighter
    cards: list[SeenCard]
    awaits: list[SeenFighter]
    skipped: bool

    @property
    def main(self) -> SeenCard:
        """Its attack, rather than the move before it."""
        own = [card for card in self.cards if card.actor == self.face] or self.cards
        return next((card for card in own if card.outcome and card.rolls), own[-1])

    @property
    def details(self) -> list[Label]:
        main = self.main
        return [
            *(card.headline for card in self.cards if card is not main),
            *(_("{label} {total}", label=roll.label, total=roll.total) for roll in main.duel),
            *(
                _("{who} {before} → {after}", who=each.who.name, before=each.before, after=each.after)
                for card in self.cards
                for each in card.changes
                if each.is_life
            ),
        ]


class SquadCard(Struct):
    headline: Label
    orders: squads.Orders
    rows: list[SquadRow]


class UnfoldedRow(Struct):
    row: SquadRow
    fight_step: int
    targets: list[SeenFighter]
    answers: list[CardAnswer]
    rulings: list[Ruling]

    @property
    def cards(self) -> list[SeenCard]:
        return self.row.cards

    @property
    def step(self) -> str:
        """Tells its Adjust pane from those of the other rows."""
        return f"{self.fight_step}-{self.row.face.id}"


def squad_card(snapshot: Snapshot, lens: Lens) -> SquadCard:
    fight, attempt, position = snapshot.fight, snapshot.attempt, snapshot.loaded.play.position
    members, record = attempt.squad, attempt.fight.record
    seen = [see_card(lens, card) for card in record.cards]
    cards = squads.by_member(members, seen, lambda card: card.actor.id if card.actor else "")
    asked = squads.by_member(members, attempt.asked, lambda each: each.actor)
    rows = [
        SquadRow(
            lens.face(who),
            cards[who],
            awaits=list(
                dict.fromkeys(lens.face(each.question.who.id) for each in asked[who] if each.awaited)
            ),
            skipped=row_key(fight, fight[who], "skip") in position.ledger,
        )
        for who in members
        if cards[who] or fight[who].active
    ]
    orders = squads.orders(fight, lens, fight[members[0]])
    headline = squads.headline(seen) if attempt.complete else ""
    return SquadCard(headline or _("The turn of {squad}", squad=orders.name), orders, rows)


def unfolded_row(snapshot: Snapshot, lens: Lens, who: str) -> UnfoldedRow:
    attempt = snapshot.attempt
    card = squad_card(snapshot, lens) if attempt.squad else None
    if not (card and (row := next((each for each in card.rows if each.face.id == who), None))):
        raise Refusal(CLOSED)
    asked = squads.by_member(attempt.squad, attempt.asked, lambda each: each.actor)[who]
    verdicts = squads.by_member(attempt.squad, attempt.fight.record.verdicts, lambda each: each.actor)[who]
    answers, rulings = answers_of(snapshot, lens, asked), rulings_of(snapshot, lens, verdicts)
    return UnfoldedRow(row, snapshot.loaded.play.position.step, card.orders.targets, answers, rulings)
