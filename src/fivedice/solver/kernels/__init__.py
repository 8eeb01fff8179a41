"""The compiled loops. They take every rule as an argument, and allocate nothing."""
