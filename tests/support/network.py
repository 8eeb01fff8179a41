"""Devices on a LAN, and the ways in which their requests go wrong."""

from urllib.parse import urlsplit

import httpx

from tests.support.chromium import LAPTOP


def address(server):
    """Unlike localhost, this name is not a secure context."""
    return f"http://table.test:{server.port}"


def owner(visit, server, device=LAPTOP, **options):
    screen = visit(f"{address(server)}/#key={server.key}", device, **options)
    screen.page.get_by_role("link", name="New game").wait_for()
    return screen


def invitation(server, game):
    host = {"Host": f"table.test:{server.port}"}
    return server.http.get(f"{game.path}/invitation", headers=host).json()


def lose_the_answer(route):
    """The server does the work, and the browser hears nothing of it, not even a cookie."""
    request = route.request
    parts = urlsplit(request.url)
    httpx.request(
        request.method,
        parts._replace(netloc=f"127.0.0.1:{parts.port}").geturl(),
        headers={**request.all_headers(), "host": parts.netloc},
        content=request.post_data_buffer,
        verify=False,
        trust_env=False,
        timeout=30,
    )
    route.abort()


def drop(route):
    route.abort()


def try_code(client, code, claiming):
    return client.post("/api/v1/join", json={"code": code}, headers={"X-Forwarded-For": claiming})
