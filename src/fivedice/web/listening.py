"""Finding a port, and listening on it."""

import errno
import os
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

from fivedice.rules import FivediceError
from fivedice.web.site import ALL_ADDRESSES, LOOPBACK

FIRST_PORT = 5563
_PORTS_TRIED = 50
_SEND_BUFFER = 64 * 1024


def listen(port: int | None, address: str = LOOPBACK) -> socket.socket:
    """Listen on the given port, or on the first free one from the usual port upward."""
    ports = [*range(FIRST_PORT, FIRST_PORT + _PORTS_TRIED), 0] if port is None else [port]
    for candidate in ports:
        try:
            _check_nobody_overlaps(address, candidate)
            return _listener(address, candidate)
        except OSError as error:
            cause = error.errno
    if cause in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
        message = f"This computer does not have the address {address}. Name another with --host."
    else:
        state = "is in use" if cause == errno.EADDRINUSE else "cannot be opened"
        message = f"Port {port} {state}. Name another with --port, or leave it out for a free one."
    raise FivediceError("port_unavailable", message)


def _check_nobody_overlaps(address: str, port: int) -> None:
    """On macOS and Windows, one server may have a port on loopback and another on all addresses.

    Each would then get some of the other's visitors. Only the very same address is refused there.
    """
    if sys.platform == "linux":
        return
    overlapping = (LOOPBACK, ALL_ADDRESSES) if ip_address(address).is_unspecified else ()
    for other in overlapping or (ALL_ADDRESSES,):
        _bound(other, port).close()


def _listener(address: str, port: int) -> socket.socket:
    listener = _bound(address, port)
    try:
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def _bound(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    # Named as TCP, or asyncio leaves Nagle's algorithm on and each answer waits 40 ms.
    bound = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # Lets a restart reuse the port. On Windows it would steal one.
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if family == socket.AF_INET6:
            with suppress(OSError):  # So that "::" takes IPv4 too, where the system can.
                bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        # Streams inherit this. Without it the system would queue megabytes for a stalled phone.
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        bound.bind((address, port))
    except OSError:
        bound.close()
        raise
    return bound
