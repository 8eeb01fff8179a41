"""Scripts and styles, under an address that changes when any of them does.

So a browser may keep them for good, and a phone asks for one page in place of fifty files.
"""

import hashlib
import mimetypes
from pathlib import Path

from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

STATIC_FOLDER = Path(__file__).parent / "static"
_CONTENTS = (path.read_bytes() for path in sorted(STATIC_FOLDER.rglob("*")) if path.is_file())

STATIC = f"/static/{hashlib.sha256(b''.join(_CONTENTS)).hexdigest()[:12]}"

# Some Windows registries call these plain text, which browsers will not use.
for _suffix, _type in {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}.items():
    mimetypes.add_type(_type, _suffix)
_files = StaticFiles(directory=STATIC_FOLDER)


async def static_files(scope: Scope, receive: Receive, send: Send) -> None:
    """They are small and always sent whole, since a hundred ranges cost ten times as much."""
    headers = [(name, value) for name, value in scope["headers"] if name != b"range"]
    await _files({**scope, "headers": headers}, receive, send)
