"""The battle map: its files and pictures, what each viewer is shown of it, and its commands."""
