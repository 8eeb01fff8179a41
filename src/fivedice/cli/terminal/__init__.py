"""The game as it is played in a terminal."""
