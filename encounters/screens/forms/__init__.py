"""A prompt's form: drawn from its fields for one viewer, and read back into an answer."""
