"""Everything that changes a fight. A command raises `Refusal`, and then nothing changes."""
