"""How often an ability can still be used. The count is in the fighter's status, so Undo restores it."""

from rules.engine.abilities.vocabulary import Context

DAILY = "/day"
"""Ends the key of uses that a character carries from one fight to the next."""


def _key(context: Context) -> str:
    ability = context.ability
    if ability.per == "day":
        return ability.id + DAILY
    return f"{ability.id}@{context.fight.round}" if ability.per == "round" else ability.id


def uses_left(context: Context) -> int | None:
    """Nothing, if it has no limit."""
    if (uses := context.ability.uses) is None:
        return None
    spent: int = context.owner.status.uses_spent.get(_key(context), 0)
    return max(0, context.number(uses) - spent)


def has_use(context: Context) -> bool:
    return uses_left(context) != 0


def spend_use(context: Context) -> None:
    if context.ability.uses is None:
        return
    status, key = context.owner.status, _key(context)
    earlier_rounds = f"{context.ability.id}@"
    kept = {name: n for name, n in status.uses_spent.items() if not name.startswith(earlier_rounds)}
    status.uses_spent = kept | {key: status.uses_spent.get(key, 0) + 1}
