"""When one of these fails, a new model needs a place in encounters/archives/tables.py."""

from django.apps import apps
from django.db.models import AutoField

from encounters.archives.reading import type_of
from encounters.archives.tables import CARRIED, LEFT_OUT, carried

OF_THE_SERVER = {"accounts", "auth", "contenttypes", "sessions"}


def test_every_model_is_carried_or_left_out_on_purpose():
    ours = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in OF_THE_SERVER
    ]
    assert sorted(CARRIED + LEFT_OUT, key=str) == sorted(ours, key=str)


def test_a_table_comes_after_one_that_it_belongs_to_and_all_that_it_cannot_do_without():
    for place, table in enumerate(carried()[1:], 1):
        earlier = {name for name, target in table.links.items() if target in CARRIED[:place]}
        assert earlier, table.label
        assert earlier >= {name for name in table.links if not table.field(name).null}, table.label


def test_a_carried_row_points_only_at_what_is_carried_and_by_a_foreign_key():
    for table in carried():
        meta = table.model._meta
        assert isinstance(meta.pk, AutoField), table.label
        assert {each.name for each in meta.concrete_fields if each.is_relation} == {
            *table.links,
            *table.owners,
        }
        assert all(table.field(name).target_field.primary_key for name in table.links), table.label
        assert [each.name for each in table.values if each.name.endswith(("_id", "_pk"))] == []


def test_every_carried_field_can_be_read_back_as_it_was():
    for table in carried():
        for field in table.values:
            assert type_of(field), field
            assert not getattr(field, "auto_now", False), field
            assert not getattr(field, "auto_now_add", False), field
            assert not field.unique, f"{field} would clash when a campaign is imported beside its original"


def test_no_secret_of_a_link_is_carried():
    assert [field for table in carried() for field in table.values if "token" in field.name] == []
