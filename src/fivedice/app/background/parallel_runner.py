"""Background work for a server, in threads and processes that end when the server does."""

import gc
import multiprocessing
import os
import pickle
import signal
import tempfile
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import partial
from multiprocessing.connection import Connection, wait
from threading import Event, Thread
from typing import cast

from fivedice.app.background.runner import IsWanted, Outcome, Runner, always, settle
from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message
from fivedice.steps import Steps, finish

_ASK_EVERY_SECONDS = 0.2


class ParallelRunner(Runner):
    def __init__(self) -> None:
        super().__init__()
        os.environ["PYTHONSAFEPATH"] = "1"  # Or a worker would import from the current folder.
        # The system closes our end of this pipe however we end, and the workers watch theirs.
        self._workers_end, self._own_end = multiprocessing.Pipe(duplex=False)
        self._closed = False
        self._timetable_changed = Event()
        self._timekeeper = self.start(self._keep_time)

    def start(self, job: Callable[[], Outcome]) -> Future[Outcome]:
        future: Future[Outcome] = Future()
        # Not a thread pool, because Ctrl-C would then have to wait for the compiler.
        Thread(target=settle, args=(future, job), daemon=True).start()
        return future

    def run_apart(self, job: Callable[[], Outcome], is_wanted: IsWanted = always) -> Outcome:
        # Each job gets a new process, which gives all its memory back when it is done.
        context = multiprocessing.get_context("spawn")
        jobs_end, wanted = multiprocessing.Pipe(duplex=False)
        lifelines = (self._workers_end, jobs_end)
        try:
            with (
                jobs_end,
                wanted,
                # A worker that is cut off cannot remove its own temporary files.
                tempfile.TemporaryDirectory(prefix="fivedice-") as folder,
                ProcessPoolExecutor(1, context, _become_worker, (folder, *lifelines)) as worker,
            ):
                outcome = worker.submit(_unpickle_and_run, pickle.dumps(job))
                while futures.wait([outcome], _ASK_EVERY_SECONDS).not_done:
                    if not is_wanted():
                        wanted.close()
                return cast(Outcome, outcome.result())
        except BrokenExecutor:
            cut_off = Message("That work was cut off. Check the free memory, then try again.")
            raise FivediceError("not_saved", cut_off) from None

    def in_steps(
        self, job: Callable[[], Steps[Outcome]], is_wanted: IsWanted = always
    ) -> Steps[Outcome]:
        yield 0
        return self.run_apart(partial(_take_all_steps, job), is_wanted)

    def later(self, seconds: float, job: Callable[[], object]) -> None:
        super().later(seconds, lambda: self._closed or job())
        self._timetable_changed.set()

    def close(self) -> None:
        self._closed = True
        self._own_end.close()
        self._timetable_changed.set()
        self._timekeeper.result()

    def _keep_time(self) -> None:
        while not self._closed:
            self._timetable_changed.wait(self.run_due())
            self._timetable_changed.clear()


def _take_all_steps(job: Callable[[], Steps[Outcome]]) -> Outcome:
    return finish(job())


def _unpickle_and_run(job: bytes) -> object:
    """Unpickling a database opens it. As part of the job, its refusal reaches the caller."""
    outcome = pickle.loads(job)()
    gc.freeze()  # The caller waits for this process to end, which is quick with nothing to collect.
    return outcome


def _become_worker(temporary_folder: str, *lifelines: Connection) -> None:
    def end_when_one_is_cut() -> None:
        wait(lifelines)
        os._exit(1)

    tempfile.tempdir = temporary_folder
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to handle.
    if hasattr(os, "nice"):
        os.nice(10)  # Live games come first.
    Thread(target=end_when_one_is_cut, daemon=True).start()
