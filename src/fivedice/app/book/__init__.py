"""The record book: its figures, and the games that come and go by file."""
