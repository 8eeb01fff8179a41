"""Changing what the record book holds: import, export, adding by hand, and renaming."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from fivedice.app.background.runner import IsWanted, Runner, always
from fivedice.app.coach.luck import Luck
from fivedice.app.page import Page
from fivedice.app.wording import for_reader, usual_rules
from fivedice.host.host import Host
from fivedice.records.exchange.by_hand import add_game
from fivedice.records.exchange.exporting import Exported, export
from fivedice.records.exchange.importing import import_file
from fivedice.records.exchange.limits import (
    EXPORT_MARKS,
    GZIP_START,
    LARGEST_FILE,
    ZIP_START,
    FileTooLargeError,
)
from fivedice.records.exchange.report import ImportReport
from fivedice.records.exchange.settings import Settings
from fivedice.records.sheets.checking import boxes_of
from fivedice.rules import RULE_SETS, Box, FivediceError, RuleSet
from fivedice.rules.play.game import MOST_PLAYERS
from fivedice.steps import Steps, finish
from fivedice.store.history import EVERY_STATUS, Selection
from fivedice.store.imports import PastImport as PastImport
from fivedice.store.imports import list_imports, purge, take_back
from fivedice.store.players import all_players
from fivedice.store.renaming import rename_player
from fivedice.store.results import describe
from fivedice.store.undamaged import UndamagedGames

# A smaller text is read, and fewer games are exported, sooner than another process can start.
_QUICK_BYTES, _QUICK_GAMES = 20_000, 30
_ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
    "cp850": "DOS 850",
    "mac_roman": "Mac Roman",
}


class Exchange:
    def __init__(self, host: Host, runner: Runner, luck: Luck) -> None:
        self._database = host.database
        self._watchers = host.watchers
        self._runner = runner
        self._luck = luck

    def rename(self, old: str, new: str, merge: bool) -> int:
        games = rename_player(self._database, old, new, merge)
        self._watchers.nudge_all()
        return games

    def import_file(
        self,
        name: str,
        content: bytes | Path,
        settings: Settings,
        dry_run: bool = False,
        request_id: str | None = None,
        is_wanted: IsWanted = always,
    ) -> Steps[ImportReport]:
        job = partial(import_file, self._database, name, content, settings, dry_run, request_id)
        is_quick = (
            isinstance(content, bytes)
            and len(content) < _QUICK_BYTES
            and not content.startswith((GZIP_START, ZIP_START))
        )
        try:
            report = (
                finish(job()) if is_quick else (yield from self._runner.in_steps(job, is_wanted))
            )
        except GeneratorExit:
            self._runner.bit_by_bit(purge(self._database))
            raise
        self._luck.catch_up()
        self._watchers.nudge_all()
        return report

    def add_game(
        self,
        day: date | None,
        totals: Sequence[tuple[str, int]],
        rules: str,
        duplicate: bool = False,
        request_id: str | None = None,
    ) -> dict[str, Any]:
        return describe(add_game(self._database, day, totals, rules, duplicate, request_id))

    def adding_page(self) -> Page:
        with self._database.snapshot() as sql:
            names = all_players(sql)
        return {"names": names, "most_players": MOST_PLAYERS, "usual_rules": usual_rules()}

    def import_page(self, rule_sets: Mapping[str, RuleSet]) -> Page:
        boxes: dict[str, Box] = {}
        for rules in RULE_SETS.values():  # A box that two games name differently takes the first.
            boxes = boxes | boxes_of(rules) | boxes
        names = {
            "boxes": {role: for_reader(box.name) for role, box in boxes.items()},
            "rules": {rules.id: for_reader(rules.name) for rules in rule_sets.values()},
        }
        return {
            "imports": self.imports(),
            "names": names,
            "encodings": _ENCODINGS,
            "largest": LARGEST_FILE,
            "export_marks": EXPORT_MARKS,
            "too_large": FileTooLargeError().message,
        }

    def imports(self) -> list[PastImport]:
        return list_imports(self._database)

    def take_import_back(self, number: int) -> Steps[int]:
        return self._runner.in_steps(partial(take_back, self._database, number))

    def export(
        self,
        selection: Selection,
        form: str,
        path: Path,
        unfinished: bool = False,
        is_wanted: IsWanted = always,
    ) -> Steps[Exported]:
        if unfinished:
            if form != "json":
                raise FivediceError("bad_request", "Only JSON can hold unfinished games.")
            selection = replace(selection, statuses=EVERY_STATUS)
        job = partial(export, self._database, selection, form, path)
        with self._database.snapshot() as sql:
            is_quick = len(UndamagedGames(sql).ids(selection)) <= _QUICK_GAMES
        return (yield from job() if is_quick else self._runner.in_steps(job, is_wanted))
