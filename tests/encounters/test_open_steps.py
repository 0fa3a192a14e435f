"""A Confirm uses the step as it was last run, and only while that is still the step."""

from encounters.models import Encounter
from encounters.store.loaded import LoadedFight
from encounters.store.steps import open_steps
from rules.engine.play import checkpoint


def loaded(table):
    return LoadedFight(Encounter.objects.get(pk=table.encounter.pk))


def test_the_kept_step_is_what_a_rerun_gives(new_table, game):
    table = new_table(game)
    table.open([(table.heroes[0], 1), (table.enemies[0], 1)])
    table.until_a_card()
    fight = loaded(table)
    kept, rerun = open_steps.take(fight.encounter, fight.play), fight.play.attempt()
    assert kept.fight.record.cards == rerun.fight.record.cards
    assert kept.fight.record.consulted == rerun.fight.record.consulted
    assert checkpoint.save(kept.fight) == checkpoint.save(rerun.fight)
    assert open_steps.take(fight.encounter, fight.play) is None


def test_it_is_dropped_when_a_player_steps_away(yuimen):
    yuimen.until_a_card()
    yuimen.campaign.seats.update(away=True)
    fight = loaded(yuimen)
    assert open_steps.take(fight.encounter, fight.play) is None


def test_it_is_dropped_when_another_process_has_moved_on(yuimen):
    yuimen.until_a_card()
    fight = loaded(yuimen)
    fight.play.position.step += 1
    assert open_steps.take(fight.encounter, fight.play) is None
