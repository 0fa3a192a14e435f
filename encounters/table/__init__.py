"""The live table: what each screen shows of a fight, and the commands that change it."""
