"""One short game in Firefox and in WebKit, on a server and in the phone app, and printing."""

import base64
import os
import re
import shutil
import subprocess
import zlib
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.print_page_options import PrintOptions
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.phone import READY

pytestmark = pytest.mark.usefixtures("solver")


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"Install {names[0]}. docs/contributing.md says how."
    return found


@pytest.fixture(scope="module")
def display():
    """WebKit has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


def firefox(_):
    options = webdriver.FirefoxOptions()
    options.binary_location = str(Path(program("firefox-esr", "firefox")).resolve())
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(request):
    environment = {**os.environ, "DISPLAY": request.getfixturevalue("display")}
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(params=[firefox, webkit])
def browser(request):
    with request.param(request) as driver:
        driver.set_window_size(1200, 900)
        yield driver


def find(browser, selector):
    def shown(_):
        found = browser.find_elements(By.CSS_SELECTOR, selector)
        return next((each for each in found if each.is_displayed() and each.is_enabled()), None)

    waiting = WebDriverWait(browser, 120, 0.1, [StaleElementReferenceException])
    return waiting.until(shown, f"Nothing shows for {selector}")


def tap(browser, selector):
    """WebKit's driver refuses an element's own click. The pause outlasts animations."""
    element = find(browser, selector)
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
    ActionChains(browser).pause(0.7).move_to_element(element).click().perform()


def play_a_short_game(browser):
    tap(browser, 'a[href$="/new"]')
    find(browser, "#name").send_keys("Ann")
    tap(browser, "#add-bot")
    tap(browser, 'dialog .option[value="perfect"]')
    tap(browser, 'label:has([value="virtual"])')
    tap(browser, "#start")
    tap(browser, "#roll")
    tap(browser, "#hint")
    find(browser, "#advice .reason")
    tap(browser, chance := '.cell[data-seat="0"][data-box="chance"]')
    find(browser, '.cell[data-seat="1"][data-state="filled"]')
    browser.get(browser.current_url)  # Firefox's driver would bypass the worker in a refresh.
    assert int(find(browser, f'{chance}[data-state="filled"] .cell-points').text) >= 5
    assert browser.find_element(By.ID, "browser-problem").text == ""


def test_on_a_server(browser, own_server):
    browser.get(own_server.url)
    play_a_short_game(browser)


def test_all_boxes_are_equally_tall(browser, own_server):
    browser.get(own_server.game("Ann", "Bo").url)
    find(browser, '[data-layout="all"] .cell')
    heights = [row.rect["height"] for row in browser.find_elements(By.CSS_SELECTOR, "tr.box")]
    assert len(heights) == 13
    assert max(heights) - min(heights) <= 1


def test_in_the_phone_app(browser, host):
    browser.get(f"{host.url}/")
    find(browser, READY)
    host.stop()
    play_a_short_game(browser)


def test_firefox_prints_each_card_on_one_sheet_of_a4_or_letter(server):
    server.when_ready("/api/v1/aims")
    with firefox(None) as browser:
        for query in ("card=classic", "card=beginner&count=5", "count=10"):
            browser.get(f"{server.url}/print?{query}")
            for centimetres in ((21.0, 29.7), (21.59, 27.94)):
                paper = PrintOptions()
                paper.page_width, paper.page_height = centimetres
                assert sheets_in(base64.b64decode(browser.print_page(paper))) == 1, query


def sheets_in(pdf):
    """Firefox compresses the objects that describe the pages."""
    streams = re.findall(rb"/ObjStm.*?stream\r?\n(.*?)endstream", pdf, re.DOTALL)
    objects = pdf + b"".join(zlib.decompressobj().decompress(stream) for stream in streams)
    return len(re.findall(rb"/Type\s*/Page\b", objects))
