"""An action as the map has it when it is played. The card's chips then let the GM rule otherwise."""

from msgspec.structs import replace

from rules.engine.board.measure import area_field, is_placed, measure_now
from rules.engine.board.routes import follow
from rules.engine.board.sight import is_in_darkness
from rules.engine.steps.declaring import in_sequence
from rules.engine.steps.prompts import Flow, ask
from rules.engine.values.cards import GM_ONLY
from rules.engine.values.fields import Field, Stepper
from rules.engine.values.text import _
from rules.saga import equipment, tables
from rules.saga.actions import AreaAttack, Cover, UsePower
from rules.saga.board import situation, tactics
from rules.saga.board.situation import StrikeT
from rules.saga.state import Fight, Fighter, in_play


def aim_fields(fight: Fight, fighter: Fighter) -> list[Field]:
    """For the form of an area attack, if its token is on a map."""
    radius = Stepper("radius", _("Burst radius in squares"), 1, tables.MAX_BURST, tables.USUAL_BURST)
    return [*area_field(fight, fighter), radius] if is_placed(fight, fighter) else []


def _as_gm_sees(actor: Fighter) -> Fighter:
    """What the GM has allowed into the fog is measured as the GM sees it."""
    return replace(actor, player=False)


def of_strike(fight: Fight, actor: Fighter, action: StrikeT) -> StrikeT:
    if (board := fight.board) is None:
        return action
    in_view = board.known(actor, actor) and board.known(actor, fight[action.target])
    card, measurement = (
        fight.record.cards[-1],
        measure_now(fight, actor if in_view else _as_gm_sees(actor), action),
    )
    if measurement.route:
        follow(board, actor, measurement.route)
    if not (measurement.values and (start := board.space(actor))):
        return action
    card.note(in_sequence(measurement.words[:2]), of=actor if in_view else GM_ONLY)
    target = board.space(fight[action.target])
    cover = action.cover or (tactics.cover(board, start, target) if target else None)
    if cover == "total" and not action.cover:
        card.note(_("On the map, walls hide the target altogether."))
    if is_in_darkness(fight, actor, fight[action.target]):
        action = replace(action, concealment="total")
    return replace(action, cover=cover, **measurement.values)


def of_power(fight: Fight, actor: Fighter, action: UsePower) -> Flow[UsePower]:
    """A cone also catches those whom its user could not see."""
    values = measure_now(fight, _as_gm_sees(actor), action).values if action.at else {}
    if not values.get("targets"):
        return action
    return replace(action, targets=(yield from _caught(fight, actor, values["targets"], values["targets"])))


def of_area(fight: Fight, actor: Fighter, action: AreaAttack) -> Flow[AreaAttack]:
    """It also catches those whom the attacker could not see."""
    board, measurement = fight.board, measure_now(fight, _as_gm_sees(actor), action)
    if "targets" in measurement.values:
        caught = measurement.values["targets"]
        action = replace(action, targets=(yield from _caught(fight, actor, caught, caught)))
    elif not action.targets:
        anyone = [each.id for each in fight.present if in_play(each)]
        action = replace(action, targets=(yield from _caught(fight, actor, anyone, [])))
    if not (board and measurement.values and (start := board.space(actor))):
        return action
    # A burst spreads from where it lands, so only autofire has to find its way past walls.
    sheltered: dict[str, Cover] = {
        who: "normal"
        for who in (action.targets if equipment.uses_autofire(actor, action) else ())
        if (space := board.space(fight[who])) and tactics.cover(board, start, space)
    }
    return replace(action, distance=measurement.values["distance"], cover=sheltered | action.cover)


def _caught(fight: Fight, actor: Fighter, among: list[str], ticked: list[str]) -> Flow[list[str]]:
    if not among:
        return []
    names = situation.names(fight[who] for who in among)
    return (yield from ask(fight, situation.chips("caught", actor, _("In the area"), lambda: names, ticked)))
