"""What the GM and the players are told while one waits for the other."""

from django.utils.html import strip_tags

from encounters.commands import roster
from rules.registry import GAMES

ONLOOKER = "Player 2 is here, with no character in this fight."


def test_the_gm_is_told_of_a_latecomer_until_their_character_has_joined(yuimen):
    latecomer, hero = yuimen.players[1], yuimen.heroes[1]
    assert ONLOOKER in yuimen.gm.html
    assert "Player 1 is here" not in yuimen.gm.html
    assert "The GM can bring your character" in latecomer.html
    assert "Choose a character" not in latecomer.html
    yuimen.gm.do("add", {f"copies-{hero.pk}": "1"})
    assert ONLOOKER not in str(yuimen.gm.pushes[-1]) + yuimen.gm.html
    yuimen.gm.do("remove", who=hero.uid)
    assert ONLOOKER not in yuimen.gm.html


def test_a_player_busy_in_another_fight_is_no_latecomer(yuimen):
    picks = [(yuimen.heroes[1], 1), (yuimen.enemies[0], 1)]
    roster.create_encounter(yuimen.campaign, "Elsewhere", picks, start=True)
    assert ONLOOKER not in yuimen.gm.html


def test_a_player_without_a_character_is_sent_to_choose_one(yuimen):
    yuimen.campaign.characters.filter(pk=yuimen.heroes[1].pk).update(seat=None)
    assert "Choose a character" in yuimen.players[1].html


def test_the_gm_reads_the_default_before_using_it(new_table):
    table = new_table(GAMES["saga"])
    table.open([(table.heroes[0], 1), (table.enemies[0], 1)])
    table.until(lambda now: any(asked.question.role == "intention" for asked in now.awaited))
    assert "Default: Attack " in table.gm.html


def test_a_player_whose_action_is_on_the_card_is_told_who_is_awaited(yuimen):
    yuimen.go_on()
    yuimen.confirm()
    assert "Your turnWaiting for the GM" in strip_tags(yuimen.players[0].html)


def test_a_group_that_declares_counts_who_does_what(new_table):
    table = new_table(GAMES["yuimen"])
    table.open([(table.heroes[0], 1), (table.heroes[1], 1), (table.enemies[0], 4)])
    declarers = strip_tags(table.gm.html.split('class="declarers"')[1].split("</ul>")[0])
    assert "Rat ×4" in declarers
    assert "Attack Phil ×2" in declarers


def test_the_log_opens_on_the_latest_round_in_which_something_happened(yuimen):
    yuimen.until(lambda now: now.fight.round == 2)
    assert "<title>Round 1" in yuimen.gm.get("log/").text
    yuimen.go_on()
    assert "<title>Round 2" in yuimen.gm.get("log/").text
