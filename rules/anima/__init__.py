"""Anima: Beyond Fantasy, by a French summary of its first edition, by that edition, or by Core Exxet."""
