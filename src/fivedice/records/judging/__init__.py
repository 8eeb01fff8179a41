"""Judging the games that a reading gives. Nothing here knows how a sheet is laid out."""
