"""What rules do with a battle map: routes, measuring and edits."""
