"""How long a Confirm takes to reach a whole table, and what makes that grow. See docs/performance.md."""
