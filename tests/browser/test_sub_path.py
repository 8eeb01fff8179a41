"""The scripts work under a sub-path, which the page names in `data-root`."""

import re
from pathlib import Path

from playwright.sync_api import expect

import fivedice.web

ROOT = "/some/folder"
FROM_THE_ROOT = re.compile(r"""(?:(?:assign|replace|fetch|download|EventSource)\(|href:)\s*["`]/""")


def test_no_script_uses_an_address_from_the_root_as_it_is():
    assert FROM_THE_ROOT.search("location.assign(`/games/${id}`)")
    for path in Path(fivedice.web.__file__).parent.rglob("*.js"):
        assert FROM_THE_ROOT.findall(path.read_text()) == [], path.name


def test_a_game_is_started_played_and_deleted_under_a_sub_path(server, visit):
    screen = visit("about:blank")
    page, site, outside = screen.page, server.url + ROOT, []

    def serve(route):
        url = route.request.url
        if not url.startswith(site):
            outside.append(url)
        url = url.replace(ROOT, "", 1)
        if route.request.resource_type != "document":
            return route.continue_(url=url)
        html = route.fetch(url=url).text().replace("<html", f'<html data-root="{ROOT}"', 1)
        return route.fulfill(body=html, content_type="text/html")

    page.route(lambda url: "/static/" not in url, serve)
    page.goto(f"{site}/new")
    page.get_by_label("Player’s name").press_sequentially("Ann\n")
    page.locator('input[value="real"]').check()
    screen.button("Start game").click()
    page.wait_for_url(f"{site}/games/*")
    screen.enter(0, "ones", 3)
    server.game_at(page.url).enter(0, "twos", 6)
    screen.expect_filled(0, "twos", 6)
    screen.menu("Delete the game", "Delete")
    expect(page).to_have_url(f"{site}/")
    assert outside == []
