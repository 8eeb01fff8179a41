"""The parts of migrations that are too long for the list of steps, and what takes the steps."""
