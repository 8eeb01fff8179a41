"""No page offers what cannot work. tests/phone has the same for the phone app."""

import pytest

from tests.support.crawl import HOUSE_RULES, Crawl, games_to_crawl
from tests.support.network import address, invitation, owner


@pytest.fixture
def games(own_lan_server):
    for rules in ("yahtzee", HOUSE_RULES):
        own_lan_server.when_ready(f"/api/v1/aims?rules={rules}")
    return games_to_crawl(own_lan_server)


@pytest.mark.usefixtures("odds")
def test_the_owner_can_follow_every_link_and_button(own_lan_server, games, visit):
    page, root = owner(visit, own_lan_server).page, address(own_lan_server)
    for game in games:
        page.evaluate("path => fetch(path, {method: 'POST'})", f"{game.path}/creator")
    crawl = Crawl(page, root, games).start_at(f"{root}/")
    assert crawl.faults == []
    assert (f"/games/{games[2].id}/review", frozenset()) in crawl.followed
    assert len(crawl.pressed) > 100


@pytest.mark.usefixtures("odds")
def test_so_can_a_guest(own_lan_server, games, visit):
    page, root = visit("about:blank").page, address(own_lan_server)
    for game in games[:2]:
        page.goto(invitation(own_lan_server, game)["link"])
        page.locator(".cell").first.wait_for(state="attached")
    crawl = Crawl(page, root, games).start_at(f"{root}/")
    assert crawl.faults == []
    assert (f"/games/{games[0].id}/review", frozenset()) in crawl.followed
