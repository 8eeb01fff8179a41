"""Sentences for players, and the names and numbers that they give."""
