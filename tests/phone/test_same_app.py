"""The server's own browser tests, run on the phone app with its host gone."""

# ruff: noqa: F401  # Importing a test is what runs it here.

import pytest

from tests.browser.conftest import SHORT_WAITS
from tests.browser.test_coach_and_bots import (
    seed,
    test_a_hint_marks_and_keeps_the_dice_and_fits_the_phone,
    test_a_whole_game_against_a_bot_using_hints,
    test_the_tutor_lets_the_player_rethink_or_go_ahead,
)
from tests.browser.test_daily import test_a_daily_games_mistake_is_solved_in_practice
from tests.browser.test_learning import (
    test_a_guided_game_explains_each_step_once,
    test_practice_deals_one_puzzle_after_another,
    test_the_guides_examples_are_live,
    test_the_print_settings_redraw_the_card,
)
from tests.browser.test_mending import test_a_trade_that_earns_a_bonus_says_so_first
from tests.browser.test_real_dice import (
    test_a_whole_game_from_the_home_page,
    test_leaving_abandoning_and_deleting,
    test_names_stay_text,
)
from tests.browser.test_related_games import test_a_game_from_its_rules_page_to_the_record_book
from tests.support.chromium import PHONE


@pytest.fixture
def server(new_phone):
    new_phone.install()
    new_phone.host.stop()
    # Some tests leave off the last slash, which a host would have added.
    redirect = {"status": 301, "headers": {"Location": f"{new_phone.url}/"}}
    new_phone.context.route(new_phone.url, lambda route: route.fulfill(**redirect))
    return new_phone


@pytest.fixture
def finished():
    """The server's tests use a finished game to warm the coach up, which a phone needs not."""


@pytest.fixture
def own_server(server):
    return server


@pytest.fixture
def visit(server):
    def open_page(url, device=PHONE, hurry=False):
        if hurry:
            server.context.add_init_script(SHORT_WAITS)
        screen = server.open(url.removeprefix(server.url) or "/")
        screen.page.set_viewport_size(device["viewport"])
        return screen

    return open_page
