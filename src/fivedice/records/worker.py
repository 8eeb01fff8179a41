"""Long jobs in a process of their own, so that they take no time from a server's live games.

The job comes pickled on standard input, from the server that started this process, and its result
or refusal leaves the same way.
"""

import asyncio
import gc
import pickle
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from fivedice.rules import FivediceError
from fivedice.store.database import Database, StorageError

Arguments = ParamSpec("Arguments")
Outcome = TypeVar("Outcome")


async def run_apart(
    job: Callable[Concatenate[Database, Arguments], Outcome],
    database: Database,
    *arguments: Arguments.args,
    **options: Arguments.kwargs,
) -> Outcome:
    pipe = asyncio.subprocess.PIPE
    worker = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", "fivedice.records.worker", stdin=pipe, stdout=pipe
    )
    try:
        answer, _ = await worker.communicate(pickle.dumps((job, database.path, arguments, options)))
    finally:
        with suppress(ProcessLookupError):
            worker.kill()
    if not answer:
        raise StorageError(
            "not_saved", "That work was cut off. Check the free memory, then try again."
        )
    outcome, refusal = pickle.loads(answer)
    if refusal:
        # Not through its constructor, whose arguments differ from one kind to the next.
        kind, code, message = refusal
        error = kind.__new__(kind)
        FivediceError.__init__(error, code, message)
        raise error
    return cast(Outcome, outcome)


def _work(job: Callable[..., object], path: Path, arguments: Any, options: Any) -> object:  # noqa: ANN401
    try:
        with closing(Database(path)) as database:
            return job(database, *arguments, **options), None
    except FivediceError as error:
        return None, (type(error), error.code, error.message)


if __name__ == "__main__":
    gc.disable()  # A sheet is millions of objects and no cycles.
    with suppress(KeyboardInterrupt):
        sys.stdout.buffer.write(pickle.dumps(_work(*pickle.load(sys.stdin.buffer))))
