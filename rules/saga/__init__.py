"""Star Wars Saga Edition, by its French summary or by the published figures."""
