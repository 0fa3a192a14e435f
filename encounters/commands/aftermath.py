"""The GM's commands on the card of an ended fight. The party is back in free play, so they act there."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from django.http import QueryDict

from encounters.access import Viewer
from encounters.commands import free_play, running
from encounters.commands.pipeline import lock_fight
from encounters.models import Award, Encounter
from encounters.store import aftermath
from encounters.store.free_play import find_or_create
from encounters.store.locked import LockedFight
from encounters.text import typed
from rules.engine.gear import Thing
from rules.engine.play import handing
from rules.engine.state.fight import AnyFight
from rules.engine.values.text import Refusal, Text, _, _n

EVERYONE = "shared-out"


@contextmanager
def _table_of(ended: LockedFight) -> Iterator[LockedFight]:
    running.require(ended, Encounter.Stage.ENDED)
    with lock_fight(find_or_create(ended.campaign)) as table:
        yield table


def _heroes(ended: LockedFight, table: LockedFight, ids: list[str], field: str = "") -> list[str]:
    """Those of `ids` who fought. One who has since left the table can be given nothing there."""
    here = {each.id for each in table.play.fight.present}
    chosen = [each for each in ended.play.fight.present if each.player and each.id in ids]
    if away := [each for each in chosen if each.id not in here]:
        raise Refusal(_("{who} is no longer at the table.", who=away[0]), field)
    if not chosen:
        raise Refusal(_("Pick at least one character."), field)
    return [each.id for each in chosen]


def _note(ended: LockedFight, table: LockedFight, what: str, amount: int) -> None:
    ended.encounter.awards.create(step=table.play.finished[-1].before.step, what=what, amount=amount)


def loot(ended: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """Each thing goes to one character, or is shared out among those ticked. It may also be left."""
    left = aftermath.loot_left(ended.play.fight, aftermath.awarded(ended.encounter))
    taken = [each for each in left if data.get(f"to-{each.key}")]
    with _table_of(ended) as table:
        if not taken:
            raise Refusal(_("Choose who takes something."))
        shares = defaultdict[str, list[tuple[Thing, int]]](list)
        for thing in taken:
            to = str(data[f"to-{thing.key}"])
            takers = _heroes(ended, table, data.getlist("who") if to == EVERYONE else [to], f"to-{thing.key}")
            each, over = divmod(thing.quantity, len(takers))
            for place, who in enumerate(takers[: thing.quantity]):
                shares[who].append((thing, each + (place < over)))

        def share_out(fight: AnyFight) -> Text:
            for who, things in shares.items():
                handing.receive(fight, fight[who], things)
            return _("The loot is shared out")

        table.play.edit(share_out)
        for thing in taken:
            _note(ended, table, thing.key, thing.quantity)


def experience(ended: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    points = typed.required_integer(data, "points", 1)
    with _table_of(ended) as table:
        handing.rules_of(table.play.fight)
        if Award.EXPERIENCE in aftermath.awarded(ended.encounter):
            raise Refusal(_("This fight’s experience has been awarded already."))
        earners = _heroes(ended, table, data.getlist("who"))

        def award(fight: AnyFight) -> Text:
            for who in earners:
                handing.award(fight, fight[who], points)
            return _n("{n} experience point each", "{n} experience points each", points)

        table.play.edit(award)
        _note(ended, table, Award.EXPERIENCE, points)


def rest(ended: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    with _table_of(ended) as table:
        _heroes(ended, table, data.getlist("who"))
        free_play.rest(table, viewer, data)
        _note(ended, table, Award.REST, 1)


def undo(ended: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    with _table_of(ended) as table:
        running.undo(table, viewer, data)


def bring_in(ended: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    typed.required_integer(data, "draft", 1, 2**53)
    with _table_of(ended) as table:
        free_play.roll_initiative(table, viewer, data)
    ended.leads_to = table.leads_to
