"""The odds under a prompt's form."""
