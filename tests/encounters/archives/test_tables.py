"""When one of these fails, a new model needs a place in encounters/archives/tables.py."""

from django.apps import apps
from django.db.models import AutoField

from encounters.archives.reading import type_of
from encounters.archives.tables import carried, is_left_out

OF_THE_SERVER = {"accounts", "auth", "contenttypes", "sessions"}


def test_every_model_is_carried_or_left_out_on_purpose():
    ours = [model for model in apps.get_models() if model._meta.app_label not in OF_THE_SERVER]
    assert {table.model for table in carried()} == {model for model in ours if not is_left_out(model)}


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
