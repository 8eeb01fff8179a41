"""Runs games: throws the dice, saves each move, and tells those who are watching."""
