import pytest
from playwright.sync_api import expect

from tests.support.chromium import PHONE, launch
from tests.support.screen import Screen

expect.set_options(timeout=15_000)

# For whole games, in which the half second after each roll and tap would add up to a minute.
SHORT_WAITS = """
    const wait = setTimeout;
    window.setTimeout = (act, delay) => wait(act, delay >= 500 && delay < 600 ? 20 : delay);
"""


@pytest.fixture(scope="session")
def browser(playwright):
    return launch(playwright)


@pytest.fixture
def visit(browser):
    """Opens an address on a new device. A script error or a blocked resource fails the test."""
    contexts, errors = [], []

    def open_page(url, device=PHONE, hurry=False, **options):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce", **device, **options}))
        if hurry:
            contexts[-1].add_init_script(SHORT_WAITS)
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        page.goto(url)
        return Screen(page)

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
