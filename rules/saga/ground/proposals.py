"""An action as the map has it when it is played. The card's chips then let the GM rule otherwise."""

from msgspec.structs import replace

from rules.engine.board.measure import is_placed, survey_now
from rules.engine.declaring import in_sequence
from rules.engine.fields import Field, Spots, Stepper
from rules.engine.prompts import Flow, ask
from rules.engine.text import _
from rules.saga import situation, tables
from rules.saga.actions import AreaAttack
from rules.saga.ground import tactics
from rules.saga.situation import StrikeT
from rules.saga.state import Fight, Fighter


def aim_fields(fight: Fight, fighter: Fighter) -> list[Field]:
    """For the form of an area attack, if its token is on a map."""
    radius = Stepper("radius", _("Burst radius in squares"), 1, tables.WIDEST_BURST, tables.USUAL_BURST)
    return [Spots("at", _("Aimed at"), fighter, point=True), radius] if is_placed(fight, fighter) else []


def of_strike(fight: Fight, actor: Fighter, action: StrikeT) -> StrikeT:
    board, card, survey = fight.board, fight.scene.cards[-1], survey_now(fight, actor, action)
    if board and survey.route:
        board.layout.places[actor.id] = survey.route[-1]
    if not (board and survey.values and (start := board.space(actor))):
        return action
    card.note(in_sequence(survey.words[:2]), of=actor)
    target = board.space(fight[action.target])
    cover = action.cover or (tactics.cover(board, start, target) if target else None)
    if cover == "total" and not action.cover:
        card.note(_("On the map, walls hide the target altogether."))
    return replace(action, cover=cover, **survey.values)


def of_area(fight: Fight, actor: Fighter, action: AreaAttack) -> Flow[AreaAttack]:
    """It also catches those whom the attacker could not see."""
    board, survey = fight.board, survey_now(fight, actor, action)
    if not (board and survey.values and (start := board.space(actor))):
        return action
    inside = tactics.caught(board, survey.area)
    caught = list(dict.fromkeys([*(each.id for each in inside), *survey.values["targets"]]))
    names = situation.names(map(fight.__getitem__, caught))
    targets = yield from ask(fight, situation.chips("caught", actor, _("In the area"), lambda: names, caught))
    # A burst spreads from where it lands, so only autofire has to find its way past walls.
    sheltered = {
        each.id: "normal"
        for each in inside
        if action.autofire and (space := board.space(each)) and tactics.cover(board, start, space)
    }
    return replace(
        action, targets=targets, distance=survey.values["distance"], cover=sheltered | action.cover
    )
