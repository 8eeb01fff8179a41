"""The one way to run background work, and its plainest implementation."""

import logging
import sched
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Outcome = TypeVar("Outcome")
IsWanted = Callable[[], bool]


def always() -> bool:
    return True


class Runner:
    """Uses no thread and no process: work is done at once, or when `run_due` is called."""

    def __init__(self) -> None:
        self._timetable = sched.scheduler()

    def start(self, job: Callable[[], Outcome]) -> Future[Outcome]:
        """For a job whose result this process needs in its own memory, such as a table."""
        future: Future[Outcome] = Future()
        settle(future, job)
        return future

    def run_apart(
        self,
        job: Callable[[], Outcome],
        is_wanted: IsWanted = always,  # noqa: ARG002
    ) -> Outcome:
        """Waits for a heavy job. It may run in another process, so all of it must pickle.

        A runner that can do two things at once ends the job when it is no longer wanted.
        """
        return job()

    def later(self, seconds: float, job: Callable[[], object]) -> None:
        """For a short job. Such jobs run one at a time, and one that fails stops no other."""
        self._timetable.enter(seconds, 0, _run_and_log, (job,))

    def run_due(self) -> float | None:
        """Runs the jobs whose time has come, and gives the seconds until the next, if any."""
        return self._timetable.run(blocking=False)

    def seconds_until_due(self) -> float | None:
        waiting = self._timetable.queue
        return waiting[0].time - self._timetable.timefunc() if waiting else None

    def close(self) -> None:
        """Ends all work. Here none goes on by itself."""


def settle(future: Future[Outcome], job: Callable[[], Outcome]) -> None:
    try:
        future.set_result(job())
    except Exception as error:
        future.set_exception(error)


def _run_and_log(job: Callable[[], object]) -> None:
    try:
        job()
    except Exception as error:
        logging.getLogger(__name__).warning("Background work failed: %s", error)
