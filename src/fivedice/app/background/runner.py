"""The one way to run background work, and its plainest implementation."""

import logging
import sched
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from fivedice.steps import Over, Steps, take_step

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

    def in_steps(
        self,
        job: Callable[[], Steps[Outcome]],
        is_wanted: IsWanted = always,  # noqa: ARG002
    ) -> Steps[Outcome]:
        """As `run_apart`, but with only one thread the caller takes the job's steps itself."""
        return (yield from job())

    def bit_by_bit(self, steps: Steps[Outcome]) -> Future[Outcome]:
        """For work that nobody waits for. Each of its steps is one of the `later` jobs.

        Cancelling the future stops it.
        """
        future: Future[Outcome] = Future()

        def step() -> None:
            try:
                if future.cancelled():
                    steps.close()
                elif isinstance(taken := take_step(steps), Over):
                    future.set_result(taken.outcome)
                else:
                    self.later(0, step)
            except Exception as error:
                future.set_exception(error)

        self.later(0, step)
        return future

    def later(self, seconds: float, job: Callable[[], object]) -> None:
        """For a short job. Such jobs run one at a time, and one that fails stops no other."""
        self._timetable.enter(seconds, 0, _run_and_log, (job,))

    def run_due(self) -> float | None:
        """Runs the jobs whose time has come, and gives the seconds until the next, if any."""
        return self._timetable.run(blocking=False)

    def run_for(self, seconds: float) -> None:
        """As `run_due`, but it begins no job after so long, even if each brings on the next."""
        clock = self._timetable.timefunc
        end = clock() + seconds
        while (waiting := self._timetable.queue) and waiting[0].time <= clock() < end:
            self._timetable.cancel(job := waiting[0])
            job.action(*job.argument)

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
