"""Finding a port and running the app on it."""

import errno
import gc
import logging
import os
import signal
import socket
import sys
import warnings
from contextlib import suppress
from dataclasses import replace

import uvicorn
from pydantic.warnings import UnsupportedFieldAttributeWarning

from fivedice.app.application import App
from fivedice.rules import FivediceError
from fivedice.web import pages
from fivedice.web.api import api_router
from fivedice.web.app import create_web_app
from fivedice.web.events import Streams
from fivedice.web.site import Site
from fivedice.web.static_files import STATIC, static_files

FIRST_PORT = 5563
_PORTS_TRIED = 50
_OPEN_FILES = 4096
_SEND_BUFFER = 64 * 1024
_YOUNGER_COLLECTIONS_PER_FULL = 200


def listen(port: int | None, lan: bool = False) -> socket.socket:
    """Listen on the given port, or on the first free one from the usual port upward."""
    address = "0.0.0.0" if lan else "127.0.0.1"
    for candidate in range(FIRST_PORT, FIRST_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            return _bind(address, candidate)
        except OSError as error:
            if port is None:
                continue
            cause = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
            raise FivediceError(
                "port_unavailable",
                f"Port {port} {cause}. Name another with --port, or leave it out for a free one.",
            ) from error
    return _bind(address, 0)


def _bind(address: str, port: int) -> socket.socket:
    # Named as TCP, or asyncio leaves Nagle's algorithm on and each answer waits 40 ms.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # Lets a restart reuse the port. On Windows it would steal one.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        # Streams inherit this. Without it the system would queue megabytes for a stalled phone.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        listener.bind((address, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def run(app: App, site: Site, listener: socket.socket) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    _allow_many_streams()
    web = create_web_app(replace(site, static=STATIC))
    web.state.app, web.state.streams = app, Streams(app.play)
    web.mount(STATIC, static_files)
    web.include_router(api_router())
    web.include_router(pages.router)
    config = uvicorn.Config(
        web,
        # Uvicorn would prefer httptools, which takes headers of any size, and drops the body of a
        # request that offers HTTP/2.
        http="h11",
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)
    # Cutting off a stalled stream at Ctrl-C is no error.
    logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
    # FastAPI hides this itself, in a way that a kernel compiling in another thread can undo.
    warnings.simplefilter("ignore", UnsupportedFieldAttributeWarning)
    _collect_garbage_seldom()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        app.resume()
        server.run([listener])


def _collect_garbage_seldom() -> None:
    """With hundreds of streams open, a full collection stops play for a tenth of a second."""
    gc.freeze()
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, _YOUNGER_COLLECTIONS_PER_FULL)


def _allow_many_streams() -> None:
    """Each stream is an open file, and some systems start a process with only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, _OPEN_FILES), hard))
