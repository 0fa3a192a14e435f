"""The story across talk and fights, and what a forum post makes of prose."""

from datetime import UTC, datetime

from encounters.exports.formats import FORMATS, MAX_POST_LENGTH
from encounters.models import LogEntry


def story(screen, path="", **query):
    return screen.client.get(
        f"/campaigns/{screen.table.campaign.pk}/{screen.viewer.role}/story/{path}", query
    )


def test_the_story_runs_across_talk_and_fights_and_is_exported_by_date(yuimen_cast):
    table = yuimen_cast.sit_down()
    table.gm.do("say", message="Last week")
    LogEntry.objects.update(created_at=datetime(2020, 3, 4, 12, tzinfo=UTC))
    table.gm.do("say", message="Before")
    table.gm.do("say", message="Secret", secret="on")
    table.open(start=False).gm.do("say", message="Drafted")
    table.open().gm.do("say", message="During")
    table.gm.do("end")
    table.sit_down().gm.do("say", message="Afterwards")
    said = ["Last week", "Before", "Secret", "Drafted", "During", "Afterwards"]

    def told(response):
        return sorted((each for each in said if each in response.text), key=response.text.index)

    assert told(story(table.players[0])) == ["Before", "During", "Afterwards"]
    assert told(story(table.players[0], day="2020-03-04")) == ["Last week"]
    for name in FORMATS:
        assert told(story(table.gm, "export/", format=name)) == [
            "Last week",
            "Before",
            "During",
            "Afterwards",
        ]
    assert told(story(table.gm, "export/", to="2020-03-04")) == ["Last week"]
    assert told(story(table.gm, "export/", audience="gm", **{"from": "2020-03-05"}))[:2] == [
        "Before",
        "Secret",
    ]
    assert story(table.gm, "export/", to="Friday").status_code == 400
    assert story(table.players[0], "export/", audience="gm").status_code == 403


def test_prose_follows_its_card_and_is_undone_with_it(yuimen):
    yuimen.until_a_card()
    yuimen.gm.do("confirm", card=yuimen.fingerprint(), prose="Steel rings.")
    post = yuimen.gm.get("log/post/", round=1).text
    assert post.index("[/list]") < post.index("Steel rings.")
    told = yuimen.gm.get("log/post/", round=1, story="on").text
    assert ("Steel rings." in told, "[list]" in told) == (True, False)
    yuimen.undo()
    assert "Steel rings." not in yuimen.gm.get("log/post/", round=1).text


def test_narration_after_a_rounds_last_confirm_is_in_that_rounds_post(table):
    table.until(lambda _now: table.encounter.round == 2)
    table.gm.do("say", message="/me Dust settles.")
    table.until_a_card()
    table.confirm()
    table.gm.do("say", message="/me A horn sounds.")
    first, second = (table.gm.get("log/post/", round=number).text for number in (1, 2))
    assert ("Dust" in first, "Dust" in second) == (True, False)
    assert ("horn" in first, "horn" in second) == (False, True)


def test_emphasis_is_the_only_markup_that_survives(yuimen):
    yuimen.players[0].do("say", message="*No*, **never** [url=x]<b>`a`</b> snake_case_name")
    html = "<em>No</em>, <strong>never</strong> [url=x]&lt;b&gt;`a`&lt;/b&gt; snake_case_name"
    assert html in yuimen.gm.html
    assert html in yuimen.gm.get("log/export/", format="html").text
    assert "[i]No[/i], [b]never[/b] [\u200burl=x]" in yuimen.gm.get("log/post/").text
    assert r"*No*, **never** \[url=x\]\<b\>\`a" in yuimen.gm.get("log/export/", format="markdown").text


def test_a_long_post_is_split_between_entries(yuimen):
    for number in range(14):
        yuimen.gm.do("say", message=f"/me <{number}> " + "la " * 1600)
    assert yuimen.gm.get("log/post/")["X-Parts"] == "2"
    parts = [yuimen.gm.get("log/post/", part=number).text for number in (1, 2)]
    assert all(
        len(each) <= MAX_POST_LENGTH and each.count("[quote]") == each.count("[/quote]") for each in parts
    )
    assert all("".join(parts).count(f"<{number}>") == 1 for number in range(14))
