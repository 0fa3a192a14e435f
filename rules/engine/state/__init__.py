"""What a fight is at one moment: its fighters, its map, and the ledger and record of its open step."""
