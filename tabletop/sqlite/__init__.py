"""A database backend: Django's SQLite, with a pool."""
