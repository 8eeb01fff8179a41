"""What the service worker calls. It makes one call at a time, and then stores the database."""

import encodings
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any, cast

from fastapi import Request, Response

from fivedice.app.application import App
from fivedice.app.background.loading import NotReadyError
from fivedice.app.background.runner import Runner
from fivedice.app.wording import read_in
from fivedice.phone import long_requests
from fivedice.phone.asgi import STEP_SECONDS, Answer, Asking
from fivedice.phone.long_requests import LongRequests
from fivedice.phone.own_tables import STILL_DOWNLOADING, OwnTables
from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message
from fivedice.store.database import Database
from fivedice.store.imports import give_up_cut_off_imports
from fivedice.web import pages
from fivedice.web.api import api_router
from fivedice.web.app import create_web_app
from fivedice.web.errors import json_error
from fivedice.web.pages import phone
from fivedice.web.site import Site

_QUIET_START_SECONDS = 5
_INTERRUPTED = Message("fivedice was interrupted. Please try again.")
_STORAGE_FULL = Message(
    "That was not saved, because this device's storage is full. Free some space, then try again."
)
_STORAGE_REFUSED = Message(
    "That was not saved, because the browser refused to store it. "
    "Allow this site to store data, then try again."
)


class PhoneApp:
    """`root` and `static` are the paths at which the app and its static files are reached."""

    def __init__(self, origin: str, root: str, static: str) -> None:
        self._watched: dict[str, ExitStack] = {}
        self._changed: set[str] = set()
        self._language = ""
        site = Site(0, root=root, static=static, shell="phone", app_address=origin + root)
        self._web = create_web_app(site)
        for router in (api_router(for_server=False), pages.router, phone.router):
            self._web.include_router(router)
        self._web.add_exception_handler(ModuleNotFoundError, self._not_downloaded)

    def open(self, database: str) -> None:
        self._connect(database, has_libraries=False)
        # Its first step comes before any request, so it cannot meet an import that is under way.
        next(tidying := give_up_cut_off_imports(self._database), None)
        self._runner.bit_by_bit(tidying)

    def _connect(self, database: str, has_libraries: bool) -> None:
        # With no write-ahead log, the one file is the whole database after each commit.
        self._database = Database(Path(database), journal="MEMORY")
        self._runner = Runner()
        self._tables = OwnTables(self._runner, has_libraries)
        self._long_requests = LongRequests(self._runner)
        self._web.state.app = self._app = App(self._database, self._runner, tables=self._tables)

    def close(self) -> None:
        self.watch([])
        self._database.close()
        self._long_requests.drop_all()

    def speak(self, language: str) -> None:
        """A worker sees neither cookies nor Accept-Language, so it names the device's language."""
        self._language = language
        read_in(language)

    def answer(self, method: str, address: str, headers: dict[str, str], body: bytes) -> Answer:
        """Status 202 says that it is long work, and where to ask for its next step."""
        work = self._long_requests
        if (method, address) == ("DELETE", f"{long_requests.PREFIX}solving"):
            self._tables.stop_building()
            return Answer(HTTPStatus.NO_CONTENT.value, [], b"")
        if address.startswith(long_requests.PREFIX):
            answer = work.give_up(address) if method == "DELETE" else work.go_on(address)
            return answer or self._refusal(_INTERRUPTED)
        headers |= {"accept-language": self._language}
        return work.begin(Asking(self._web, method, address, headers, body))

    def not_saved(self, full: bool) -> Answer:
        """What to answer instead, if a change could not be stored."""
        return self._refusal(_STORAGE_FULL if full else _STORAGE_REFUSED)

    def _refusal(self, why: str) -> Answer:
        return self._long_requests.begin(
            Asking(json_error(503, "not_saved", why), "POST", "/", {}, b"")
        )

    async def _not_downloaded(self, request: Request, error: Exception) -> Response:
        """The libraries that keeping score does not need arrive after the app has started."""
        if self._tables.has_libraries:
            raise error
        refuse: Callable[..., Any] = self._web.exception_handlers[FivediceError]
        return cast(Response, await refuse(request, NotReadyError(STILL_DOWNLOADING)))

    def note_libraries(self, archive: str) -> None:
        sys.path.append(archive)
        encodings.__path__.append(f"{archive}/encodings")
        self._tables.has_libraries = self._tables.has_news = True
        # Bots wait for their game to be opened, and reviews until the first taps are answered.
        self._runner.later(_QUIET_START_SECONDS, self._app.luck.catch_up)

    def reopen(self) -> None:
        """For when the database's file has been replaced by the one in lasting storage."""
        watched = [*self._watched]
        self.close()
        # With no chores, which might fail to save again.
        self._connect(str(self._database.path), self._tables.has_libraries)
        self.watch(watched)

    def run_due(self) -> None:
        self._runner.run_for(STEP_SECONDS)

    def seconds_until_due(self) -> float | None:
        return self._runner.seconds_until_due()

    def watch(self, game_ids: list[str]) -> None:
        """These are all the games that pages are showing."""
        for game_id in self._watched.keys() - game_ids:
            self._watched.pop(game_id).close()
        for game_id in set(game_ids) - self._watched.keys():
            watching = self._app.play.watching(game_id, partial(self._note_change, game_id))
            self._watched[game_id] = ExitStack()
            self._watched[game_id].enter_context(watching)

    def take_changed(self) -> list[str]:
        """The watched games that have changed since the last call."""
        changed = self._changed.union(self._watched if self._tables.has_news else ())
        self._changed, self._tables.has_news = set(), False
        return [*changed]

    def view(self, game_id: str) -> tuple[str | None, str | None]:
        """The game's view as JSON, or else the code of the refusal."""
        try:
            return self._app.play.view(self._app.play.load(game_id)).model_dump_json(), None
        except FivediceError as error:
            return None, error.code

    def game_in_play(self) -> str | None:
        return self._app.home.game_in_play()

    def wants_tables(self) -> bool:
        return bool(self._tables.wanted)

    def take_wanted_tables(self) -> list[str]:
        wanted = [*self._tables.wanted]
        self._tables.wanted.clear()
        return wanted

    def note_looked_for(self, rules: str) -> None:
        """Whatever the device has stored for these rules is now in the cache folder."""
        self._tables.looked_for.add(rules)

    def take_built_tables(self) -> list[tuple[str, str]]:
        """The rule set and the path of each, for the worker to store."""
        built, self._tables.built = self._tables.built, []
        return [(rules, str(path)) for rules, path in built]

    def _note_change(self, game_id: str, _moved: object) -> None:
        self._changed.add(game_id)
