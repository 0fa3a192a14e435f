"""Bringing characters in: the formats that every game shares, and the import box."""
