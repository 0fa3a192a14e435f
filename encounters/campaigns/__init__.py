"""Every page around the live table: campaigns, their characters and their seats."""
