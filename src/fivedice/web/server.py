"""Finding a port and running the app on it."""

import errno
import os
import socket
from contextlib import suppress

import uvicorn

from fivedice.rules import FivediceError
from fivedice.store.database import Database
from fivedice.web.app import create_app
from fivedice.web.context import Club

LOOPBACK = "127.0.0.1"
FIRST_PORT = 5563
_PORTS_TRIED = 50


def listen(port: int | None) -> socket.socket:
    """Listen on the given port, or on the first free one from the usual port upward."""
    for candidate in range(FIRST_PORT, FIRST_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            return _bind(candidate)
        except OSError as error:
            if port is None:
                continue
            cause = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
            raise FivediceError(
                "port_unavailable",
                f"Port {port} {cause}. Name another with --port, or leave it out for a free one.",
            ) from error
    return _bind(0)


def _bind(port: int) -> socket.socket:
    # Named as TCP, or asyncio leaves Nagle's algorithm on and each answer waits 40 ms.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # Lets a restart reuse the port. On Windows it would steal one.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((LOOPBACK, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def run(database: Database, listener: socket.socket) -> None:
    """Serve until Ctrl-C."""
    club = Club(database)
    config = uvicorn.Config(
        create_app(club),
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    with suppress(KeyboardInterrupt), club.bots.running():
        uvicorn.Server(config).run([listener])
