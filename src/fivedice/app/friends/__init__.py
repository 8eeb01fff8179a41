"""Playing friends who are elsewhere: games in links, challenges, and the same dice."""
