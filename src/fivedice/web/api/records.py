"""The JSON routes for the record book. Members may read it, and the owner change it."""

from dataclasses import asdict, replace
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, cast
from urllib.parse import quote

import anyio
from fastapi import APIRouter, Query, Request, Response

from fivedice.app.background.runner import IsWanted
from fivedice.app.book.exchange import PastImport
from fivedice.app.wording import worded_throughout
from fivedice.host.access import NotAllowedError
from fivedice.records.exchange.exporting import Format
from fivedice.records.exchange.report import ImportReport
from fivedice.records.exchange.settings import (
    Changed,
    DateOrder,
    GameEnd,
    Settings,
    Totals,
    read_cells,
    read_conflicts,
    read_names,
    read_oddities,
    read_roles,
)
from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.web.context import TheApp
from fivedice.web.credentials import HOUSE_ONLY, MEMBERS_ONLY, TheCredentials
from fivedice.web.large_files import Download, upload
from fivedice.web.long_work import follow
from fivedice.web.requests import Body, Day
from fivedice.web.selecting import PageNumber, TheSelection

_MEDIA_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}
_MOST_DAMAGED_NAMED = 100  # Proxies refuse long headers.
_A_FILE: dict[str, Any] = {"content": {"application/octet-stream": {}}}
_Several = Annotated[list[str] | None, Query()]

router = APIRouter(dependencies=MEMBERS_ONLY)


class Renaming(Body):
    old: str
    new: str
    merge: bool = False


class PastTotal(Body):
    name: str
    total: int


class PastGame(Body):
    players: list[PastTotal]
    date: Day | None = None
    rules: str = YAHTZEE.id
    duplicate: bool = False


@router.get("/games")
def get_history(selection: TheSelection, app: TheApp, page: PageNumber = 1) -> dict[str, Any]:
    """The games that are over, latest first, 20 to a page."""
    return app.records.history(selection, page).document()


@router.get("/stats")
def get_statistics(selection: TheSelection, app: TheApp) -> dict[str, Any]:
    """Every player's summary, or one player's statistics in full."""
    return asdict(app.records.statistics(selection))


@router.get("/records")
def get_house_records(selection: TheSelection, app: TheApp) -> dict[str, Any]:
    """The house records."""
    records, selection, _ = app.records.house_records(selection)
    return {"rules": selection.rules, "records": [*map(asdict, records)]}


@router.post("/rename", dependencies=HOUSE_ONLY)
def rename(body: Renaming, app: TheApp) -> dict[str, int]:
    """Rename a player in all their games. To take another player's name, set `merge`."""
    return {"games": app.exchange.rename(body.old, body.new, body.merge)}


@router.post("/imports", openapi_extra={"requestBody": _A_FILE}, dependencies=HOUSE_ONLY)
async def import_games(
    request: Request,
    shown: TheCredentials,
    app: TheApp,
    name: Annotated[str, Query(max_length=255, description="The file's.")] = "upload",
    dry_run: bool = False,
    rules: str | None = None,
    dates: DateOrder | None = None,
    totals: Totals | None = None,
    blanks_are_zero: bool = False,
    player: str | None = None,
    cells: Annotated[list[str] | None, Query(alias="set")] = None,
    skip: bool = False,
    duplicates: bool = False,
    role: _Several = None,
    label: _Several = None,
    game_ends: GameEnd | None = None,
    leave_out: _Several = None,
    changed: Changed | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    show: _Several = None,
    conflict: _Several = None,
    without_deleted: bool = False,
    odd: _Several = None,
    spelling: _Several = None,
) -> ImportReport:
    """Import the file that is the body. If `ready` is false, nothing was imported."""
    settings = Settings(
        *(rules, dates, totals, blanks_are_zero, player, read_cells(cells), skip, duplicates),
        *(read_roles(role), read_roles(label), game_ends, tuple(leave_out or ()), changed),
        *(encoding, separator, tuple(show or ()), read_conflicts(conflict), without_deleted),
        *(read_oddities(odd), read_names(spelling)),
    )
    with TemporaryDirectory(prefix="fivedice-") as folder:
        content, waits = await upload(request, Path(folder, "upload")), _is_waiting(request)
        steps = app.exchange.import_file(name, content, settings, dry_run, shown.request, waits)
        report = await follow(request, steps)
    return cast(ImportReport, worded_throughout(report))


def _is_waiting(request: Request) -> IsWanted:
    """For a thread of the server to ask whether its client is still there."""
    return lambda: not anyio.from_thread.run(request.is_disconnected)


@router.post("/results", status_code=HTTPStatus.CREATED, dependencies=HOUSE_ONLY)
def add_game(body: PastGame, shown: TheCredentials, app: TheApp) -> dict[str, Any]:
    """Add a finished game by its totals. Without a `date`, it is today's."""
    totals = [(player.name, player.total) for player in body.players]
    return app.exchange.add_game(body.date, totals, body.rules, body.duplicate, shown.request)


@router.get("/imports", dependencies=HOUSE_ONLY)
def get_imports(app: TheApp) -> dict[str, list[PastImport]]:
    """The imports that can be taken back."""
    return {"imports": app.exchange.imports()}


@router.delete("/imports/{id}", status_code=HTTPStatus.NO_CONTENT, dependencies=HOUSE_ONLY)
async def take_import_back(request: Request, id: int, app: TheApp) -> None:
    """Remove an import's games."""
    await follow(request, app.exchange.take_import_back(id))


@router.get("/export", response_class=Response, responses={200: _A_FILE})
async def export_games(
    request: Request,
    selection: TheSelection,
    app: TheApp,
    format: Format = "json",
    game: str | None = None,
    unfinished: bool = False,
) -> Response:
    """The games that are over, as a file. A header names any that are damaged and left out."""
    if unfinished and app.access.shared:
        raise NotAllowedError(
            "seed_is_secret",
            "A game in play has the seed of its dice, which a shared server gives to nobody. "
            "Run fivedice export --unfinished on its computer.",
        )
    folder, selection = TemporaryDirectory(prefix="fivedice-"), replace(selection, game=game)
    file = Path(folder.name, "export")
    steps = app.exchange.export(selection, format, file, unfinished, _is_waiting(request))
    try:
        exported = await follow(request, steps)
    except BaseException:
        folder.cleanup()
        raise
    headers = {"Content-Disposition": f'attachment; filename="fivedice.{format}"'}
    if exported.damaged:
        named = exported.damaged[:_MOST_DAMAGED_NAMED]
        headers["Fivedice-Damaged"] = ", ".join(quote(game_id) for game_id in named)
    return Download(file, folder.cleanup, headers, _MEDIA_TYPES[format])
