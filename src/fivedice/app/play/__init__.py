"""Starting and playing games, and what goes with a result."""
