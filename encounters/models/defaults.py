"""The values that rows are born with."""

import secrets

FORMAT = 1
"""The version of the JSON inside a row. Changing that JSON takes a new version and a data migration."""


def new_token() -> str:
    """A secret for a link."""
    return secrets.token_urlsafe(18)


def new_uid() -> str:
    """A name that pages may show. Being random, it tells nothing of how many there are."""
    return secrets.token_hex(6)
