"""The exact odds of one attack."""
