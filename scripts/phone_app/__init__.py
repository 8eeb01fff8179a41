"""Builds the phone app. Run it with `make app`."""
