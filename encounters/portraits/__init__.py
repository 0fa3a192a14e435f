"""Characters' pictures: re-encoded, kept in the database, and shown only to those who may see them."""
