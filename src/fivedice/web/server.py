"""Running the web app as a server."""

import gc
import logging
import signal
import socket
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import uvicorn
from pydantic.warnings import UnsupportedFieldAttributeWarning

from fivedice.app.application import App
from fivedice.web import pages
from fivedice.web.api import api_router, health
from fivedice.web.app import create_web_app
from fivedice.web.connections import LARGEST_HEAD, MOST_CONNECTIONS, Connection
from fivedice.web.events import MOST_STREAMS, Streams
from fivedice.web.queues import Queues
from fivedice.web.site import Site
from fivedice.web.static_files import STATIC, static_file

_FILES_BESIDE_CONNECTIONS = 192
_YOUNGER_COLLECTIONS_PER_FULL = 200
_THREADS_TURN_SECONDS = 0.0001


class _Server(uvicorn.Server):
    streams: Streams

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.streams.close()  # It waits for all answers to end, which these never would.
        await super().shutdown(sockets)


def run(app: App, site: Site, listener: socket.socket, proxies: Sequence[str] = ()) -> None:
    """Serve until Ctrl-C or SIGTERM. The `proxies` are believed about where a request is from."""
    Connection.most = _make_room_for_connections()
    web = create_web_app(replace(site, static=STATIC), Queues(app).serve)
    web.state.app = app
    web.state.streams = Streams(app.play, MOST_STREAMS * Connection.most // MOST_CONNECTIONS)
    web.add_route(f"{STATIC}/{{name:path}}", static_file, include_in_schema=False)
    for router in (api_router(), health.router, pages.router):
        web.include_router(router)
    config = uvicorn.Config(
        web,
        http=Connection,
        h11_max_incomplete_event_size=LARGEST_HEAD,
        ws="none",
        log_level="error",  # Anyone could fill a log with its warnings about bad requests.
        access_log=False,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=[*proxies],
        timeout_graceful_shutdown=1,
    )
    server = _Server(config)
    server.streams = web.state.streams
    # Cutting off a stalled stream at Ctrl-C is no error.
    logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
    # FastAPI hides this itself, in a way that a kernel compiling in another thread can undo.
    warnings.simplefilter("ignore", UnsupportedFieldAttributeWarning)
    _collect_garbage_seldom()
    # A move waits for its thread's turn dozens of times, which by default is 5 ms each time.
    sys.setswitchinterval(_THREADS_TURN_SECONDS)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        app.resume()
        server.run([listener])


def _collect_garbage_seldom() -> None:
    """With hundreds of streams open, a full collection stops play for a tenth of a second."""
    gc.freeze()
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, _YOUNGER_COLLECTIONS_PER_FULL)


def _make_room_for_connections() -> int:
    """Gives how many there is room for. Each is an open file, and some systems allow only 256."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS + _FILES_BESIDE_CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
    except (ValueError, OSError):
        allowed = soft
    return max(allowed - _FILES_BESIDE_CONNECTIONS, allowed // 2)
