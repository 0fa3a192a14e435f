"""Flight: one roll for each pursuer, and all must be beaten."""

from collections.abc import Iterator

from rules.engine.steps.prompts import Flow, Question, ask
from rules.engine.steps.rolls import Check, roll_all, verdict
from rules.engine.values.cards import EVERYONE, Modifier
from rules.engine.values.dice import D100
from rules.engine.values.fields import Targets
from rules.engine.values.text import Text, _
from rules.yuimen import totals
from rules.yuimen.actions import Flee
from rules.yuimen.combat import criticals
from rules.yuimen.state import Fight, Fighter
from rules.yuimen.tables import ESCAPE

# Stored logs hold these words, so they keep their French.
_FORMER_WORDS = _("Flight roll"), _("2 × Initiative"), _("2 × the pursuer’s Initiative")


def flee(fight: Fight, fugitive: Fighter, action: Flee) -> Flow[None]:
    card = fight.card("flee", _("{actor} tries to flee", actor=fugitive), fugitive, judged=True)
    named = yield from ask(fight, _pursuers(fight, fugitive))
    pursuers = [fighter for fighter in fight.present if fighter.id in named]
    rolls = yield from roll_all(fight, [_check(fight, fugitive, each, pursuers, action) for each in pursuers])
    card.figure(_("Needs"), ESCAPE, _("or more, against every pursuer"), of=EVERYONE)
    beaten = [criticals.decide(fight, each, ESCAPE) for each in rolls]
    if verdict(fight, "success", fugitive, _("The action succeeds"), all(beaten)):
        card.conclude(_("{actor} gets away", actor=fugitive), _("Gets away"))
        fugitive.status.state = "fled"
    else:
        card.conclude(_("{actor} tries to flee, and is caught", actor=fugitive), _("Caught"))
    for each, pursuer in zip(rolls, pursuers, strict=True):
        yield from criticals.settle(fight, each, fugitive, pursuer)


def _pursuers(fight: Fight, fugitive: Fighter) -> Question[list[str]]:
    enemies = list(fight.enemies(fugitive))

    def objections(named: list[str]) -> Iterator[Text]:
        for pursuer in map(fight.__getitem__, named):
            if pursuer not in enemies:
                yield _("{who} is not an enemy who can give chase.", who=pursuer)

    return Question(
        kind="pursuers",
        role="ruling",
        who=fugitive,
        title=_("Pursuers"),
        shape=list[str],
        default=[enemy.id for enemy in enemies if _gives_chase(fight, enemy, fugitive)],
        script_default=[enemy.id for enemy in enemies],
        form=lambda: Targets("", _("Pursuers"), enemies, many=True, optional=True),
        describe=lambda named: _("{names}", names=[fight[each] for each in named]) if named else _("Nobody"),
        objections=objections,
    )


def _gives_chase(fight: Fight, enemy: Fighter, fugitive: Fighter) -> bool:
    """The hidden would give themselves away, and nobody runs after someone beyond a wall."""
    board = fight.board
    start = board and board.known(enemy, enemy)
    return not enemy.hidden and not (board and start and board.obstacle(enemy, start, fugitive))


def _check(fight: Fight, fugitive: Fighter, pursuer: Fighter, pursuers: list[Fighter], action: Flee) -> Check:
    extra = (len(pursuers) - 1) * fight.options.extra_pursuer
    return Check(
        "flee",
        fugitive,
        _("Flight from {pursuer}", pursuer=pursuer),
        D100,
        [
            Modifier(_("Doubled Initiative"), 2 * totals.initiative(fight, fugitive)),
            Modifier(_("Pursuer’s doubled Initiative"), -2 * totals.initiative(fight, pursuer), pursuer.id),
            Modifier(_("Extra pursuers"), extra),
            Modifier(_("Terrain"), action.modifier),
        ],
        # The roll that catches a hero is never kept from him: a hidden pursuer is "Someone".
        against=[] if pursuer.hidden else [pursuer],
        caption=_("flees from {pursuer}", pursuer=pursuer),
    )
