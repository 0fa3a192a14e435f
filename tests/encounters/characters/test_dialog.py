def test_a_name_opens_the_players_own_character_and_no_other(table):
    player, (mine, theirs, *_) = table.players[0], table.heroes
    assert f"dialogs/character/?who={mine.uid}" in player.html
    assert mine.name in player.get("dialogs/character/", who=mine.uid).text
    for who in (theirs.uid, table.fight.present[-1].id, "nobody"):
        assert "not your character" in player.get("dialogs/character/", who=who).text
