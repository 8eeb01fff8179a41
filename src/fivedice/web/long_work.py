"""Following long work to its end in a route. The phone app answers others between its steps."""

from contextlib import closing
from typing import cast

from fastapi import Request
from starlette.concurrency import run_in_threadpool

from fivedice.steps import Outcome, Steps

# The name, in a request's scope, of what to await with the share that is done.
PAUSE = "fivedice.pause"


async def follow(request: Request, steps: Steps[Outcome]) -> Outcome:
    with closing(steps):
        while True:
            is_over, value = await run_in_threadpool(_take_one, steps)
            if is_over:
                return cast(Outcome, value)
            if pause := request.scope.get(PAUSE):
                await pause(value)


def _take_one(steps: Steps[object]) -> tuple[bool, object]:
    try:
        return False, next(steps)
    except StopIteration as end:
        return True, end.value
