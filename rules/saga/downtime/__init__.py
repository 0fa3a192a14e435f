"""What happens to a Saga character between fights: gear and advancement."""
