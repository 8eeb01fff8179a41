"""Games on disk, in one SQLite file."""
