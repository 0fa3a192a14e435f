"""Forms and read-only views generated from the `label` annotations of the rules’ records."""
