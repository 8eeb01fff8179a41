"""Bringing a file's games into the book: all of them, or none."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from fivedice.records.exchange.continuing import add_later_moves
from fivedice.records.exchange.findings import Findings
from fivedice.records.exchange.formats import read_file
from fivedice.records.exchange.planning import Plan, plan_for
from fivedice.records.exchange.report import ImportReport, report_on
from fivedice.records.exchange.settings import Problem, Settings
from fivedice.rules.text.messages import Message
from fivedice.steps import Steps, batches, part
from fivedice.store.database import Database
from fivedice.store.house_rules import adopt_rules
from fivedice.store.imports import (
    add_games,
    begin_import,
    end_import,
    give_up_import,
    note_deleted,
    purge,
    replace_game,
)
from fivedice.store.players import link_names, note_link_name
from fivedice.store.practice import adopt_practice
from fivedice.store.renaming import make_one_player
from fivedice.store.series import join_series

# The shares of the work that are done once the file is read, planned and written.
_READ, _PLANNED, _WRITTEN = 0.7, 0.75, 0.98
_CHANGES_AT_ONCE = 20


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """A large sheet is millions of objects and no cycles."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def import_file(
    database: Database,
    name: str,
    content: bytes | Path,
    settings: Settings,
    dry_run: bool = False,
    request_id: str | None = None,
) -> Steps[ImportReport]:
    with _without_garbage_collection():
        found = yield from part(read_file(content, settings), 0, _READ)
        for place in sorted({*settings.leave_out} - {*found.left_out}):
            message = Message("No game starts there, so none is left out.")
            found.problems.append(Problem("no_game", place, message))
        has_renamed = False
        is_refused = bool(found.problems) and not settings.skip
        if dry_run or is_refused or found.extras.renamed:
            plan = yield from part(plan_for(database, found, settings), _READ, _READ)
            if dry_run or is_refused or (plan.questions and not settings.skip):
                return report_on(None, found, plan, settings)
            with database.writing() as sql:
                for renaming in plan.renamings:
                    make_one_player(sql, *renaming)
            has_renamed = any(renaming.names for renaming in plan.renamings)
        request = None
        # An export's own ids keep its games from doubling.
        if request_id and not all(game.id for game in found.games):
            # The same id with another file or other answers is no retry.
            sheet = content if isinstance(content, bytes) else content.read_bytes()
            request = sha256(ascii((request_id, settings)).encode() + sheet).hexdigest()
        file = name.encode(errors="replace").decode()
        rest = _bring_in(database, file, request, found, settings)
        return (yield from part(rest, 1, 1) if has_renamed else rest)


def _bring_in(
    database: Database, file: str, request: str | None, found: Findings, settings: Settings
) -> Steps[ImportReport]:
    staged = yield from part(begin_import(database, file, request), _READ, _READ)
    try:
        planning = plan_for(database, found, settings, staged.first_tries)
        plan = yield from part(planning, _READ, _PLANNED)
        if plan.questions and not settings.skip:
            give_up_import(database, staged)
            return report_on(None, found, plan, settings)
        yield from part(add_games(database, staged.number, plan.new), _PLANNED, _WRITTEN)
    except GeneratorExit:
        give_up_import(database, staged)
        raise
    staged.corrections = plan.updated
    staged.known = plan.known | {game.id for game in plan.updated}
    end_import(database, staged)
    yield from part(_complete(database, found, plan), 1, 1)
    can_be_taken_back = any(game.status != "playing" for game in plan.new)
    return report_on(staged.number if can_be_taken_back else None, found, plan, settings)


def _complete(database: Database, found: Findings, plan: Plan) -> Steps[None]:
    """Each change here can be made again, so importing the file anew mends a cut-off import."""
    yield from purge(database)
    yield from add_later_moves(database, plan.continued)
    for replacements, done in batches([*plan.replacing.items()], _CHANGES_AT_ONCE):
        with database.writing() as sql:
            for old_id, game in replacements:
                replace_game(sql, old_id, game)
        yield done
    for evenings, done in batches([*found.series.values()], _CHANGES_AT_ONCE):
        with database.writing() as sql:
            for games in evenings:
                join_series(sql, games)
        yield done
    extras, name_now = found.extras, plan.spellings.name_now
    with database.writing() as sql:
        adopt_rules(sql, extras.house_rules)
        note_deleted(sql, extras.deleted)
        for name in extras.link_names.keys() - link_names(sql):
            note_link_name(sql, name, name_now(extras.link_names[name]))
        answers = [answer._replace(player=name_now(answer.player)) for answer in extras.answers]
        adopt_practice(sql, answers, extras.slips)
