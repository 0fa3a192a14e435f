"""The enemies of a simulation, whose numbers the GM can change without touching the real fight."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from encounters.commands import roster
from encounters.models import Campaign, Character, new_uid
from rules.engine.game import game_of
from rules.engine.play import edits
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import PARTY, AnyFighter


@dataclass
class Group:
    """The standing copies of one template on one side. A template that is not in the fight has none."""

    key: str
    name: str
    side: str
    template: Character | None
    members: list[AnyFighter] = field(default_factory=list)


def groups(fight: AnyFight, campaign: Campaign) -> list[Group]:
    templates = {each.uid: each for each in campaign.characters.filter(kind=Character.Kind.ENEMY)}
    found: dict[str, Group] = {}
    for fighter in fight.active:
        if not fighter.player:
            key, template = f"{fighter.origin or fighter.id}-{fighter.side}", templates.get(fighter.origin)
            name = template.name if template else re.sub(r" [0-9]+$", "", fighter.name)
            found.setdefault(key, Group(key, name, fighter.side, template)).members.append(fighter)
    for uid, template in templates.items():
        key = f"{uid}-{roster.FOES}"
        if not template.archived and f"{uid}-{PARTY}" not in found:
            found.setdefault(key, Group(key, template.name, roster.FOES, template))
    return list(found.values())


def resize(fight: AnyFight, among: list[Group], numbers: Mapping[str, int]) -> None:
    """The last to have joined are the first to go. They go before any join, to leave room."""
    for group in among:
        for fighter in group.members[numbers[group.key] :]:
            edits.remove(fight, fighter)
    for group in among:
        if (more := numbers[group.key] - len(group.members)) > 0:
            edits.enlist(fight, _recruit(fight, group, more))


def _recruit(fight: AnyFight, group: Group, copies: int) -> edits.Recruit:
    """Newcomers start as their template says, with the sheet that their group has in this fight."""
    if group.template:
        recruit = roster.recruit(group.template, copies, side=group.side)
        return replace(recruit, sheet=group.members[0].sheet) if group.members else recruit
    model, ids = group.members[0], [new_uid() for _copy in range(copies)]
    return edits.Recruit(
        ids, group.name, group.side, model.sheet, game_of(fight).start_type(), origin=model.origin
    )
