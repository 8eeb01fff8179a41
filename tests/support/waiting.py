"""Waiting for something to happen, and not for a time to pass."""

import time


def wait_until(condition):
    """Gives what the condition gave. The deadline only ends a test that has failed."""
    deadline = time.monotonic() + 120
    while not (outcome := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return outcome
