"""From the bytes of a file to checked sheets. Nothing here needs a server or a database."""
