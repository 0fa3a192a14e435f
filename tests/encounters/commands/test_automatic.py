from encounters.commands import pipeline
from encounters.store import locked


def test_a_long_run_of_automatic_steps_lets_other_tables_in_and_stops_where_it_would_have(
    yuimen_cast, monkeypatch
):
    table, pauses = yuimen_cast, []
    monkeypatch.setattr(locked, "BYTES_PLAYED_AT_ONCE", 0)
    monkeypatch.setattr(locked, "FEWEST_STEPS_AT_ONCE", 3)
    monkeypatch.setattr(pipeline.time, "sleep", pauses.append)
    table.campaign.auto_confirm = True
    table.campaign.save()
    table.campaign.seats.update(away=True)
    for character in table.heroes + table.enemies:
        character.sheet["hp"] = 5000
        character.save()
    table.open([(table.heroes[0], 1), (table.enemies[0], 12)], start=False)
    table.gm.do("start")
    assert len(pauses) >= 2
    assert table.loaded().play.position.held
    assert table.fight.rounds_done == 2
