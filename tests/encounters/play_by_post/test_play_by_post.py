import json
import re
from xml.etree import ElementTree

from django.test import Client

from encounters.models import Encounter, new_token
from encounters.play_by_post.waiting import feed_key
from rules.engine.play.attempt import KEEP_ATTACKING
from rules.registry import GAMES
from tests.support.table import one_game

ATOM = "{http://www.w3.org/2005/Atom}"


def leave_orders(table, player, **orders):
    (character,) = player.viewer.seat.characters.all()
    data = {f"{character.uid}-{kind}": json.dumps(order) for kind, order in orders.items()}
    assert player.client.post(f"/campaigns/{table.campaign.pk}/play/orders/", data).status_code == 302


def feed_of(seat, language="en"):
    return Client().get(f"/feeds/{seat.pk}/{feed_key(seat)}/{language}/")


def test_with_every_standing_order_a_fight_never_waits_on_a_player(table):
    table.campaign.own_dice = "players"
    table.campaign.save()
    for hero, player in zip(table.heroes, table.players, strict=True):
        offered = table.game.standing_orders(hero.read_sheet())
        orders = {order.kind: order.options[0].value for order in offered}
        leave_orders(table, player, **orders, **{KEEP_ATTACKING: True})
    while table.fight.round < 4:
        assert not table.encounter.awaited.keys() & {hero.uid for hero in table.heroes}
        table.go_on()
    assert {card.actor for card in table.cards() if card.rolls} >= {table.heroes[0].uid}


def test_a_default_defence_is_the_one_that_the_player_chose(new_table):
    table = new_table(GAMES["anima"]).open()
    for player in table.players:
        leave_orders(table, player, defence="none")

    def defences(attempt):
        return [
            each for each in attempt.asked if each.question.kind == "defence" and each.question.who.player
        ]

    (defence,) = defences(table.until(defences))
    assert (defence.value, defence.awaited) == ("none", False)


def test_an_order_that_is_not_offered_is_refused(yuimen):
    data = {f"{yuimen.heroes[0].uid}-{KEEP_ATTACKING}": "{"}
    response = yuimen.players[0].client.post(f"/campaigns/{yuimen.campaign.pk}/play/orders/", data)
    assert "Select a valid choice" in response.text


def test_keep_attacking_repeats_the_last_attack_and_can_still_be_changed(yuimen):
    phil = yuimen.players[0]
    key = yuimen.attempt().asked[0].question.key
    bare_handed = [{"do": "attack", "target": yuimen.named("Rat").id, "weapon": "none"}]
    phil.do("answer", phil.form(key, bare_handed))
    leave_orders(yuimen, phil, **{KEEP_ATTACKING: True})
    asked = yuimen.until(lambda now: now.fight.round == 2).asked[0]
    assert (asked.value[0]["weapon"], asked.awaited) == ("none", False)
    phil.do("answer", phil.form(asked.question.key, [{"do": "flee"}]))


def test_the_gm_sees_since_when_a_player_is_awaited(yuimen):
    phil = yuimen.heroes[0].uid
    awaited = yuimen.encounter.awaited
    awaited[phil][1] = 1_000_000
    Encounter.objects.update(awaited=awaited)
    yuimen.gm.do("say", message="Anyone?")
    assert 'data-since="1000000"' in yuimen.gm.html
    yuimen.until(lambda now: now.fight.round == 2)
    assert yuimen.encounter.awaited[phil][1] > 1_000_000


def test_a_returning_player_is_shown_what_they_missed_and_may_know(yuimen):
    phil = yuimen.players[0]
    yuimen.gm.do("say", message="Already read")
    phil.post("read/", {"entry": re.findall(r'id="entry-(\w+)"', phil.html)[-1]})
    assert "since your last visit" not in phil.html
    yuimen.gm.do("say", message="Missed")
    yuimen.gm.do("say", message="Secret", secret="on")
    page = phil.html
    assert "1 new entry since your last visit" in page
    recap = phil.get("recap/", after=re.search(r"after=(\w+)", page)[1]).text
    assert ("Missed" in recap, "Already read" in recap, "Secret" in recap) == (True, False, False)


def test_the_home_page_and_the_feed_list_the_fights_that_wait(yuimen):
    phil, seat = yuimen.players[0], yuimen.players[0].viewer.seat
    assert "Waiting on Phil for" in phil.client.get("/", follow=True).text
    (entry,) = ElementTree.fromstring(feed_of(seat, "fr").content).findall(f"{ATOM}entry")
    assert entry.find(f"{ATOM}title").text == "«\xa0Fight\xa0» attend Phil"

    yuimen.go_on()
    assert "Nothing is asked of you" in phil.client.get("/waiting/").text
    assert ElementTree.fromstring(feed_of(seat).content).findall(f"{ATOM}entry") == []


def test_a_feed_gives_no_seat_away_and_dies_with_its_link(yuimen):
    seat = yuimen.players[0].viewer.seat
    assert seat.token not in feed_of(seat).text + feed_key(seat)
    yuimen.campaign.seats.filter(pk=seat.pk).update(token=new_token())
    assert feed_of(seat).status_code == 404


def test_a_feed_is_xml_whatever_the_names_hold(yuimen):
    yuimen.campaign.owner.campaigns.update(name="Keep\uffff\ufffe\x0b")
    feed = ElementTree.fromstring(feed_of(yuimen.campaign.seats.first()).content)
    assert feed.find(f"{ATOM}title").text.split() == ["Keep", "·", "Player", "1"]


@one_game
def test_a_first_visit_offers_what_was_played_before_it(table):
    phil = table.players[0]
    assert "Catch up on" not in phil.html
    table.until_a_card()
    table.confirm()
    assert "Catch up on" in phil.html
    assert "recap-" in phil.get("recap/", after="").text


def test_the_unread_are_counted_no_further_than_the_recap_goes(yuimen, monkeypatch):
    monkeypatch.setattr("encounters.play_by_post.visits.MAX_RECAP_LENGTH", 2)
    for message in ("One", "Two", "Three"):
        yuimen.gm.do("say", message=message)
    assert "Catch up on 2+ entries" in yuimen.players[0].html


def test_a_fight_that_ended_in_a_players_absence_is_listed_and_unread_until_read(yuimen):
    phil = yuimen.players[0]
    yuimen.gm.do("end")
    for address in ("/waiting/", f"/campaigns/{yuimen.campaign.pk}/play/"):
        page = phil.client.get(address, follow=True).text
        assert (phil.base in page, "Unread" in page) == (True, True)
    (entry,) = ElementTree.fromstring(feed_of(phil.viewer.seat).content).findall(f"{ATOM}entry")
    assert entry.find(f"{ATOM}title").text == "“Fight” has ended"
    phil.post("read/", {"entry": re.findall(r'id="entry-(\w+)"', phil.html)[-1]})
    yuimen.gm.do("say", message="A note", secret="on")
    assert "Unread" not in phil.client.get("/waiting/").text
