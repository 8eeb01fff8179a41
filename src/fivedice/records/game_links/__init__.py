"""Finished games in a link. docs/links.md describes the format, which may never change."""
