"""How actions are resolved: rolls, damage and what follows from them."""
