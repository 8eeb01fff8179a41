"""Who belongs to the house, who sits where, and the house's own rules."""
