"""What a finished step leaves in the database, and the open one as it was last run."""
