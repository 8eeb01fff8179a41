"""Noticing what another process, such as a terminal game, has done to the shared database."""

from contextlib import suppress

from fivedice.app.background.runner import Runner
from fivedice.app.coach.luck import Luck
from fivedice.app.play.bots import Bots
from fivedice.host.host import Host
from fivedice.rules import FivediceError

_LOOK_EVERY_SECONDS = 0.25
# A terminal moves its own bots, a little faster than this many looks go by.
_LOOKS_BEFORE_TAKING_OVER_BOTS = 8


def follow_other_processes(host: Host, runner: Runner, bots: Bots, luck: Luck) -> None:
    """Goes on for as long as the runner does. What the last run left undone is its first news."""
    seen: int | None = None
    quiet_looks = 0

    def look() -> None:
        nonlocal seen, quiet_looks
        runner.later(_LOOK_EVERY_SECONDS, look)
        with suppress(FivediceError):
            before, seen = seen, host.database.outside_changes()
            quiet_looks = quiet_looks + 1 if seen == before else 0
            if seen != before:
                host.watchers.nudge_all()
                luck.catch_up()
            if before is None or quiet_looks == _LOOKS_BEFORE_TAKING_OVER_BOTS:
                bots.resume()

    runner.later(0, look)
