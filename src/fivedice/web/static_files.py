"""Scripts and styles, under an address that changes when any of them does.

So a browser may keep them for good, and a phone asks for one page in place of fifty files.
"""

import hashlib
from http import HTTPStatus
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

STATIC_FOLDER = Path(__file__).parent / "static"
# Not asked of the system, since some Windows registries call these plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# They are small, and reading them anew would take three trips to another thread for each.
_FILES = {
    path.relative_to(STATIC_FOLDER).as_posix(): (path.read_bytes(), _TYPES[path.suffix])
    for path in sorted(STATIC_FOLDER.rglob("*"))
    if path.suffix in _TYPES
}

_CONTENTS = b"".join(content for content, _ in _FILES.values())
STATIC = f"/static/{hashlib.sha256(_CONTENTS).hexdigest()[:12]}"


async def static_file(request: Request) -> Response:
    if not (found := _FILES.get(request.path_params["name"])):
        raise HTTPException(HTTPStatus.NOT_FOUND)
    content, kind = found
    return Response(content, media_type=kind)
