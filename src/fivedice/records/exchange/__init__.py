"""Games coming into the record book, and leaving it as a file."""
