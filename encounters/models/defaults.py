"""The values that rows are born with."""

import secrets


def new_token() -> str:
    """A secret for a link."""
    return secrets.token_urlsafe(18)


def new_uid() -> str:
    """A name that pages may show. Being random, it tells nothing of how many there are."""
    return secrets.token_hex(6)
