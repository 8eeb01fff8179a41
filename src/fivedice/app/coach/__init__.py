"""Hints, reviews, practice and the guide."""
