"""The shortcuts around the ORM give what the ORM gives."""

from encounters.models import Encounter, LogEntry
from encounters.store.prepared import Prepared, insert, update
from rules.registry import GAMES


def test_a_prepared_query_is_built_once_and_finds_each_id_its_own_rows(new_table):
    tables, built = [new_table(GAMES["yuimen"]).open() for _ in range(2)], []

    @Prepared
    def running(campaign_id):
        built.append(campaign_id)
        return Encounter.objects.select_related("campaign").filter(stage="running", campaign=campaign_id)

    for table in tables:
        [found] = running(table.campaign.pk)
        assert (found, found.campaign.join_token) == (table.encounter, table.campaign.join_token)
        assert (found.created_at, found.awaited) == (table.encounter.created_at, table.encounter.awaited)
    assert running(10**17) == []
    assert len(built) == 1


def test_inserted_rows_read_back_whole(yuimen):
    encounter, seat = yuimen.encounter, yuimen.heroes[0].seat
    rows = [
        LogEntry(encounter=encounter, number=900, kind="chat", round=1, words="100 %s '; é", author=seat),
        LogEntry(encounter=encounter, number=901, kind="card", round=1, detail=b"\x00\xff", public=False),
    ]
    insert(rows)
    names = [field.attname for field in LogEntry._meta.concrete_fields if not field.primary_key]
    stored = encounter.entries.filter(number__gte=900).order_by("number").values_list(*names)
    assert list(stored) == [tuple(getattr(row, name) for name in names) for row in rows]


def test_an_update_leaves_alone_the_fields_that_it_did_not_change(yuimen):
    encounter = yuimen.encounter
    was = dict(vars(encounter))
    Encounter.objects.update(name="Renamed meanwhile")
    encounter.awaited = {"someone": ["key", 1]}
    update(encounter, was)
    assert Encounter.objects.values_list("name", "awaited").get() == ("Renamed meanwhile", encounter.awaited)
