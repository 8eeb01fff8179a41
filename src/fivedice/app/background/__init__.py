"""Work that nobody waits for, and the solver's tables that it loads."""
