"""The parts of an address that name a role or a row."""

from functools import cache

from django.urls import converters, register_converter


class RoleConverter(converters.StringConverter):
    regex = "gm|play|watch"


class IdConverter(converters.IntConverter):
    regex = "[0-9]{1,18}"


@cache
def register() -> None:
    register_converter(RoleConverter, "role")
    register_converter(IdConverter, "id")
