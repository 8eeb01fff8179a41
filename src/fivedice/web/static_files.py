"""Scripts and styles, under an address that changes when any of them does.

So a browser may keep them for good, and a phone asks for one page in place of fifty files.
"""

import hashlib
from http import HTTPStatus
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

# Not from `mimetypes`: some Windows registries call .js plain text, which browsers will not run.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FOLDER = Path(__file__).parent / "static"
_FILES = {
    path.relative_to(_FOLDER).as_posix(): (path.read_bytes(), _TYPES[path.suffix])
    for path in sorted(_FOLDER.rglob("*"))
    if path.suffix in _TYPES
}

STATIC = f"/static/{hashlib.sha256(repr(_FILES).encode()).hexdigest()[:12]}"


async def _send(request: Request) -> Response:
    if (file := _FILES.get(request.path_params["name"])) is None:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    body, media_type = file
    kept = {"Cache-Control": "max-age=31536000, immutable"}
    return Response(body, media_type=media_type, headers=kept)


static_route = Route(STATIC + "/{name:path}", _send, include_in_schema=False)
