"""No word is broken, cut off or written over another, on a small phone or in large text."""

import pytest

from tests.support.chromium import PHONE
from tests.support.games import played_on
from tests.support.server import FORKED, Server
from tests.support.tour import MISFITS

LARGE_TEXT = """new MutationObserver(() => {
    document.documentElement.style.fontSize = "200%";
}).observe(document, {childList: true})"""


@pytest.fixture(scope="module")
def game(tmp_path_factory, odds):
    with Server(tmp_path_factory.mktemp("home"), FORKED) as server:
        server.when_ready("/api/v1/aims")
        yield played_on(server, odds.solver, {"Wilhelmina": "beginner", "Mum": "casual"}, seed=3)


@pytest.mark.parametrize(("width", "large"), [(320, False), (390, False), (390, True)])
def test_the_reading_pages_fit(game, visit, width, large):
    home = game.server.url
    mixed = game.server.game("Wilhelmina", "Mum", "Jo", {"name": "Bot", "bot": "casual"})
    mixed.move("abandon")
    page = visit(f"{home}/print", {**PHONE, "viewport": {"width": width, "height": 664}}).page
    if large:
        page.add_init_script(LARGE_TEXT)
    for path, drawn in {
        "/guide": "#joker-answer li",
        "/advisor?dice=22245&rival=250&rival=ones=3": ".costs",
        "/practice": ".small-card",
        f"/games/{game.id}/review": ".chart svg",
        f"/games/{mixed.id}/review": ".splits",
        "/print": ".page",
        "/stats": ".figures",
        "/stats?player=Wilhelmina": ".figures",
        "/history": ".game",
        "/records": ".house-records",
        "/add": ".past-totals input",
    }.items():
        page.goto(home + path)
        page.locator(drawn).first.wait_for()
        page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
        size = page.evaluate("getComputedStyle(document.body).fontSize")
        assert (size, page.evaluate(MISFITS)) == ("32px" if large else "16px", []), path


def test_printed_names_shrink_to_stay_whole(server, visit):
    names = ["Alexandra", "Wilhelmina", "Christopher", "Maximiliano", "Bo", "Al", "Jo"]
    page = visit(f"{server.url}/print?names={','.join(names)}").page
    page.emulate_media(media="print")
    whole = page.locator("thead bdi").evaluate_all(
        """all => all.filter((name) => {
            const range = new Range();
            range.selectNodeContents(name);
            const [line, ...more] = range.getClientRects();
            return !more.length && line.width <= name.getBoundingClientRect().width;
        }).map((name) => name.textContent)"""
    )
    assert whole == names
