"""A progress bar on standard error, shown only in a terminal and only once there is progress."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from fivedice.app.background.runner import Runner
from fivedice.app.background.solvers import Tables


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function that takes the share done. At 0 the bar pulses, as while compiling."""
    with ExitStack() as stack:

        @cache
        def start() -> Callable[[float], None]:
            from rich.console import Console
            from rich.progress import Progress

            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
            task = bar.add_task(label, total=None)
            return lambda done: bar.update(task, completed=done, total=1 if done else None)

        yield lambda done: start()(done) if sys.stderr.isatty() else None


@cache
def terminal_tables() -> Tables:
    """They are loaded while the command waits, and built with a progress bar if need be."""
    return Tables(Runner(), progress_bar)
