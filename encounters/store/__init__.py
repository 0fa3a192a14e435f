"""Loading, locking and saving fights, and the queries that several pages share."""
