"""The battle map as one audience may see it."""
