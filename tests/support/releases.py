"""Comparing today's answers with those of a release."""


def cut_to(old, new):
    """`new` without the fields that later releases have added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [*map(cut_to, old, new)]
    return new
