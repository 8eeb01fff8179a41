"""The JSON routes for the record book. All need the house key."""

from dataclasses import asdict, replace
from http import HTTPStatus
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from fivedice.app.record_book import PastImport
from fivedice.host.access import NotAllowedError
from fivedice.records.exporting import Format
from fivedice.records.importing import ImportReport
from fivedice.records.settings import (
    LARGEST_FILE,
    DateOrder,
    FileTooLargeError,
    Settings,
    Totals,
    read_cells,
)
from fivedice.web.context import TheApp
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


@router.post("/rename")
def rename(body: Renaming, app: TheApp) -> dict[str, int]:
    """Rename a player in all their games. To take another player's name, set `merge`."""
    return {"games": app.records.rename(body.old, body.new, body.merge)}


@router.post("/imports", openapi_extra={"requestBody": _A_FILE})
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
) -> ImportReport:
    """Import the file that is the body. If `ready` is false, nothing was imported."""
    settings = Settings(
        rules, dates, totals, blanks_are_zero, player, read_cells(cells or ()), skip, duplicates
    )
    content = await _upload(request)
    return await run_in_threadpool(
        app.records.import_file, name, content, settings, dry_run, shown.request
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
def get_imports(app: TheApp) -> dict[str, list[PastImport]]:
    """The imports that can be taken back."""
    return {"imports": app.records.imports()}


@router.delete("/imports/{id}", status_code=HTTPStatus.NO_CONTENT)
def take_import_back(id: int, app: TheApp) -> None:
    """Remove an import's games."""
    app.records.take_import_back(id)


@router.get("/export", response_class=Response, responses={200: _A_FILE})
def export_games(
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
    exported = app.records.export(replace(selection, game=game), format, unfinished)
    headers = {"Content-Disposition": f'attachment; filename="fivedice.{format}"'}
    if exported.damaged:
        named = exported.damaged[:_MOST_DAMAGED_NAMED]
        headers["Fivedice-Damaged"] = ", ".join(quote(game_id) for game_id in named)
    return Response(exported.content, headers=headers, media_type=_MEDIA_TYPES[format])
