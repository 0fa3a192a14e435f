"""Telling those who are away from the table, by Web Push and on Discord."""
