"""Requests that have paused between two steps. Whoever asked goes on at /work/ID, or gives up."""

import json
import secrets
import time
from contextlib import suppress
from functools import partial
from http import HTTPStatus

from fivedice.app.background.runner import Runner
from fivedice.phone.asgi import Answer, Asking

PREFIX = "/work/"
_UNATTENDED_SECONDS = 2
_ANSWER_KEPT_SECONDS = 300


class LongRequests:
    """One whose page has gone, as to a game, is taken to its end in the background."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._paused: dict[str, Asking] = {}
        self._asked_at: dict[str, float] = {}
        self._answers: dict[str, Answer] = {}

    def begin(self, asking: Asking) -> Answer:
        address = PREFIX + secrets.token_hex(8)
        answer = self._step(address, asking)
        if address in self._paused:
            self._asked_at[address] = time.monotonic()
            self._runner.later(_UNATTENDED_SECONDS, partial(self._look_after, address))
        return answer

    def go_on(self, address: str) -> Answer | None:
        """None if it is gone, as after a restart of the worker."""
        if address not in self._paused:
            return self._answers.pop(address, None)
        answer = self._step(address, self._paused.pop(address))
        self._asked_at[address] = time.monotonic()
        return answer

    def give_up(self, address: str) -> Answer | None:
        """Work that has already changed the record book goes on to its end."""
        if (asking := self._paused.get(address)) and asking.done < 1:
            self._paused.pop(address).give_up()
            return Answer(HTTPStatus.RESET_CONTENT.value, [], b"")
        return self.go_on(address)

    def drop_all(self) -> None:
        """For when the database is closed, so that they can no longer tidy up."""
        while self._paused:
            with suppress(Exception):
                self._paused.popitem()[1].give_up()

    def _step(self, address: str, asking: Asking) -> Answer:
        if answer := asking.go_on():
            return answer
        self._paused[address] = asking
        news = json.dumps({"address": address, "done": asking.done})
        return Answer(HTTPStatus.ACCEPTED.value, [], news.encode())

    def _look_after(self, address: str) -> None:
        if address not in self._paused:
            del self._asked_at[address]
            self._runner.later(_ANSWER_KEPT_SECONDS, partial(self._answers.pop, address, None))
            return
        wait = self._asked_at[address] + _UNATTENDED_SECONDS - time.monotonic()
        if wait <= 0:
            answer = self._step(address, self._paused.pop(address))
            if address not in self._paused:
                self._answers[address] = answer
        self._runner.later(max(wait, 0), partial(self._look_after, address))
