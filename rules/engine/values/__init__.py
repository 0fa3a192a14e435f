"""Plain values that know nothing of a fight: text, dice, form fields, cards and geometry."""
