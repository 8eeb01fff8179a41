"""The JSON routes for the record book. All need the house key."""

from dataclasses import asdict, replace
from http import HTTPStatus
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Query, Request, Response

from fivedice.records.exporting import Format, export
from fivedice.records.house_records import house_records
from fivedice.records.importing import ImportReport, import_file
from fivedice.records.paging import PAGE_SIZE, page_of
from fivedice.records.settings import (
    LARGEST_FILE,
    DateOrder,
    FileTooLargeError,
    Settings,
    Totals,
    read_cells,
)
from fivedice.records.statistics import narrowed, statistics
from fivedice.records.worker import run_apart
from fivedice.store.imports import PastImport, list_imports, take_back
from fivedice.store.players import rename_player
from fivedice.web.context import TheClub
from fivedice.web.credentials import HOUSE_ONLY, TheCredentials
from fivedice.web.requests import Body
from fivedice.web.selecting import PageNumber, TheSelection

_MEDIA_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}
_MOST_DAMAGED_NAMED = 100  # Proxies refuse long headers.
_A_FILE: dict[str, Any] = {"content": {"application/octet-stream": {}}}

router = APIRouter(dependencies=HOUSE_ONLY)


class Renaming(Body):
    old: str
    new: str
    merge: bool = False


@router.get("/games")
def get_history(selection: TheSelection, club: TheClub, page: PageNumber = 1) -> dict[str, Any]:
    """The games that are over, latest first, 20 to a page."""
    with club.host.database.snapshot() as sql:
        return page_of(sql, selection, page, PAGE_SIZE).document()


@router.get("/stats")
def get_statistics(selection: TheSelection, club: TheClub) -> dict[str, Any]:
    """Every player's summary, or one player's statistics in full."""
    club.reviewer.catch_up()
    with club.host.database.snapshot() as sql:
        return asdict(statistics(sql, selection)[0])


@router.get("/records")
def get_house_records(selection: TheSelection, club: TheClub) -> dict[str, Any]:
    """The house records."""
    club.reviewer.catch_up()
    with club.host.database.snapshot() as sql:
        _, selection = narrowed(sql, replace(selection, player=None))
        return {"rules": selection.rules, "records": [*map(asdict, house_records(sql, selection))]}


@router.post("/rename")
def rename(body: Renaming, club: TheClub) -> dict[str, int]:
    """Rename a player in all their games. To take another player's name, set `merge`."""
    games = rename_player(club.host.database, body.old, body.new, body.merge)
    club.host.watchers.nudge_all()
    return {"games": games}


@router.post("/imports", openapi_extra={"requestBody": _A_FILE})
async def import_games(
    request: Request,
    shown: TheCredentials,
    club: TheClub,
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
) -> ImportReport:
    """Import the file that is the body. If `ready` is false, nothing was imported."""
    settings = Settings(
        rules, dates, totals, blanks_are_zero, player, read_cells(cells or ()), skip, duplicates
    )
    content = await _upload(request)
    return await run_apart(
        import_file, club.host.database, name, content, settings, dry_run, shown.request
    )


async def _upload(request: Request) -> bytes:
    if int(request.headers.get("content-length", 0)) > LARGEST_FILE:
        raise FileTooLargeError
    content = bytearray()
    async for piece in request.stream():
        content += piece
        if len(content) > LARGEST_FILE:
            raise FileTooLargeError
    return bytes(content)


@router.get("/imports")
def get_imports(club: TheClub) -> dict[str, list[PastImport]]:
    """The imports that can be taken back."""
    return {"imports": list_imports(club.host.database)}


@router.delete("/imports/{id}", status_code=HTTPStatus.NO_CONTENT)
async def take_import_back(id: int, club: TheClub) -> None:
    """Remove an import's games."""
    await run_apart(take_back, club.host.database, id)


@router.get("/export", response_class=Response, responses={200: _A_FILE})
async def export_games(
    selection: TheSelection,
    club: TheClub,
    format: Format = "json",
    game: str | None = None,
) -> Response:
    """The games that are over, as a file. A header names any that are damaged and left out."""
    exported = await run_apart(export, club.host.database, replace(selection, game=game), format)
    headers = {"Content-Disposition": f'attachment; filename="fivedice.{format}"'}
    if exported.damaged:
        named = exported.damaged[:_MOST_DAMAGED_NAMED]
        headers["Fivedice-Damaged"] = ", ".join(quote(game_id) for game_id in named)
    return Response(exported.content, headers=headers, media_type=_MEDIA_TYPES[format])
