"""Tools for building and maintaining Riposte. They are not part of the wheel."""
