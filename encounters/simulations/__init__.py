"""Simulating a fight from the browser, in a process of its own."""
