"""Statistics, house records and progress."""
