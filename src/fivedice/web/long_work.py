"""Following long work to its end in a route. The phone app answers others between its steps."""

from contextlib import closing

from fastapi import Request
from starlette.concurrency import run_in_threadpool

from fivedice.steps import Outcome, Over, Steps, take_step

# The name, in a request's scope, of what to await with the share that is done.
PAUSE = "fivedice.pause"


async def follow(request: Request, steps: Steps[Outcome]) -> Outcome:
    with closing(steps):
        while not isinstance(step := await run_in_threadpool(take_step, steps), Over):
            if pause := request.scope.get(PAUSE):
                await pause(step)
    return step.outcome
