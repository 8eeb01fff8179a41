"""The first download, and going from one build to the next."""

import gzip
import io
import json
import shutil
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from fivedice.store import migrations
from scripts.phone_app.__main__ import packed, write_worker
from tests.support.phone import BUILT, LOOK_FOR_UPDATE, READY, SUB_PATH


def largest(host):
    first_parts = (part for part in host.parts if not part.get("later"))
    return "/" + max(first_parts, key=lambda part: part["size"])["address"]


def test_the_first_visit_shows_progress_and_an_interrupted_download_carries_on(new_phone):
    phone, host = new_phone, new_phone.host
    host.cuts_off = largest(host).__eq__
    page = phone.open().page
    expect(page.locator("#step")).to_contain_text("interrupted")
    assert 0.5 < page.locator("progress").evaluate("bar => bar.value") < 1
    expect(page.locator(READY)).to_have_count(0)
    phone.restart()
    host.cuts_off, host.asked = lambda _: False, []
    page = phone.install().page
    expect(page.get_by_text("Ready to play offline")).to_be_visible()
    needed = {
        f"/{part['address']}" for part in host.parts if part["packed"] and not part.get("later")
    }
    assert needed & set(host.asked) == {largest(host)}


def test_it_can_be_installed_and_asks_no_other_host(new_phone):
    asked = []
    new_phone.context.on("request", lambda request: asked.append(request.url))
    page = new_phone.install().page
    assert [url for url in asked if not url.startswith(f"{new_phone.url}/")] == []
    manifest = new_phone.http.get("/manifest.json").json()
    assert manifest["display"] == "standalone"
    for icon in manifest["icons"]:
        picture = new_phone.http.get(f"/{icon['src']}").content
        width = int.from_bytes(picture[16:20])
        assert (picture[1:4], f"{width}x{width}") == (b"PNG", icon["sizes"])
    parsed = new_phone.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (parsed["errors"], parsed["url"]) == ([], f"{new_phone.url}/manifest.json")
    assert all(name in new_phone.http.get("/licences.txt").text for name in ("Pyodide", "numpy"))


def test_the_app_leads_to_the_source_for_a_computer(new_phone):
    page = new_phone.install().page
    page.get_by_role("link", name="About this app").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="fivedice.zip").click()
    names = ZipFile(download.value.path()).namelist()
    assert {"fivedice/Makefile", "fivedice/src/fivedice/web/server.py"} <= set(names)


def test_without_its_copy_of_pythons_memory_it_still_starts(phone):
    game = phone.game("Ann")
    damage = """async (address) => {
        const cache = await caches.open((await caches.keys())[0]);
        await cache.put(address, new Response(new Uint8Array(1000)));
    }"""
    phone.open("/licences.txt").page.evaluate(damage, f"{SUB_PATH}/snapshot")
    phone.restart()
    phone.open("/?open").enter(0, "ones", 3)
    assert game.cards() == {(0, "ones"): 3}


def test_an_iphone_is_told_how_to_install(phone):
    phone.context.add_init_script("navigator.standalone = false")
    screen = phone.open()
    screen.button("Install").click()
    expect(screen.dialog).to_contain_text("Tap Share")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("delete self.DecompressionStream", "too old"),
        ("delete Navigator.prototype.serviceWorker", "private"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_so(new_phone, script, words):
    new_phone.context.add_init_script(script)
    expect(new_phone.open().page.locator("#step")).to_contain_text(words)


def test_another_sites_form_cannot_change_games(phone):
    game = phone.game("Ann")
    game.move("abandon")
    page = phone.open("about:blank").page
    page.set_content(f'<form method="post" action="{phone.url}{game.path}/rematch"><button>Go')
    with page.expect_response("**/rematch") as answer:
        page.click("button")
    assert (answer.value.status, game.view["rematch"]) == (405, None)


def changed_build(folder, python):
    """It has other Python, another table for Yacht, and a text by which a page can tell."""
    shutil.copytree(BUILT, folder)
    parts = json.loads((folder / "release.json").read_text())["parts"]
    own = [part for part in parts if part.get("path") == "/lib/fivedice.zip"]
    archive = b"".join(gzip.decompress((folder / part["address"]).read_bytes()) for part in own)
    parts = [part for part in parts if part not in own]
    new = [*packed(folder, with_more_migrations(archive, python), "/lib/fivedice.zip")]
    parts += new
    for part in parts:
        content = (folder / part["address"]).read_bytes()
        if part["address"] == "licences.txt":
            content = b"The next version. " * 100
        elif part.get("rules") == "yacht" or part in new:
            content = gzip.decompress(content)
        else:
            continue
        part["address"] += ".next" if part["packed"] else ""
        stored = gzip.compress(content, 1) if part["packed"] else content
        size = (folder / part["address"]).write_bytes(stored)
        part |= {"sha256": sha256(content).hexdigest(), "size": size}
    write_worker(folder, parts)
    return folder


def with_more_migrations(archive, python):
    old, new = ZipFile(io.BytesIO(archive)), io.BytesIO()
    with ZipFile(new, "w") as changed:
        for name in old.namelist():
            if name != "fivedice/store/migrations.pyc":
                changed.writestr(name, old.read(name))
        source = Path(migrations.__file__).read_text()
        changed.writestr("fivedice/store/migrations.py", source + python)
    return new.getvalue()


@pytest.fixture
def next_build(tmp_path):
    step = 'MIGRATIONS += (("ALTER TABLE games ADD COLUMN mood TEXT",),)'
    return changed_build(tmp_path / "next", step)


def is_next_version(page):
    text = page.evaluate(f"fetch('{SUB_PATH}/licences.txt').then((answer) => answer.text())")
    return text.startswith("The next version")


def test_a_new_version_waits_for_the_game_and_keeps_it(new_phone, next_build):
    phone, host = new_phone, new_phone.host
    table = phone.install()
    game = phone.game("Ann")
    phone.close_scripts_tab()
    table.page.goto(game.url)
    table.enter(0, "ones", 3)
    host.folder, host.asked = next_build, []
    assert table.page.evaluate(LOOK_FOR_UPDATE) == "installed"
    assert {name for name in host.asked if ".next" not in name} == {"/worker.js", "/licences.txt"}
    home = phone.open()
    home.button("Update").click()
    expect(home.page.locator("#toast")).to_contain_text("other tabs")
    table.enter(0, "twos", 6)
    assert not is_next_version(table.page)
    table.page.close()
    host.stop()
    with home.page.expect_navigation():
        home.button("Update").click()
    assert is_next_version(home.page)
    assert len(home.page.evaluate("caches.keys()")) == 1
    assert game.cards() == {(0, "ones"): 3, (0, "twos"): 6}
    assert phone.when_ready("/api/v1/puzzle?rules=yacht").is_success


@pytest.mark.parametrize("fault", ["cut off", "altered"])
def test_a_half_fetched_version_is_never_used(new_phone, next_build, fault):
    phone, host = new_phone, new_phone.host
    screen = phone.install()
    game = phone.game("Ann")
    screen.page.goto(game.url)
    host.folder, whole = next_build, (next_build / "licences.txt").read_bytes()
    if fault == "cut off":
        host.cuts_off = "/licences.txt".__eq__
    else:
        (next_build / "licences.txt").write_bytes(whole.upper())
    assert screen.page.evaluate(LOOK_FOR_UPDATE) in ("redundant", None)
    host.stop()
    phone.restart()
    screen = phone.open("/?open")
    screen.enter(0, "ones", 3)
    assert not is_next_version(screen.page)

    host.cuts_off = lambda _: False
    (next_build / "licences.txt").write_bytes(whole)
    host.start()
    assert screen.page.evaluate(LOOK_FOR_UPDATE) == "installed"
    host.stop()
    phone.restart()
    screen = phone.open("/?open")
    screen.expect_filled(0, "ones", 3)
    assert is_next_version(screen.page)


def test_a_version_that_cannot_open_the_games_is_never_used(new_phone, tmp_path):
    screen = new_phone.install()
    game = new_phone.game("Ann", "Bo")
    # This step works on an empty database, and fails on a game with two seats.
    step = 'MIGRATIONS += (("CREATE UNIQUE INDEX one_seat ON seats (game)",),)'
    screen.page.goto(game.url)
    new_phone.host.folder = changed_build(tmp_path / "next", step)
    assert screen.page.evaluate(LOOK_FOR_UPDATE) in ("redundant", None)
    new_phone.restart()
    new_phone.open("/?open").enter(0, "ones", 3)


def test_a_first_visit_says_so_if_python_cannot_start(new_phone, tmp_path):
    new_phone.host.folder = changed_build(tmp_path / "next", "raise MemoryError('no room')")
    screen = new_phone.open()
    expect(screen.page.locator("#step")).to_contain_text("MemoryError: no room")
    expect(screen.button("Try again")).to_be_visible()


def test_names_are_typed_meanwhile_and_the_game_starts_before_the_rest_has_come(new_phone):
    phone, host = new_phone, new_phone.host
    host.cuts_off = {
        f"/{part['address']}" for part in host.parts if part.get("later") and part["packed"]
    }.__contains__
    screen = phone.open()
    screen.page.get_by_label("who is playing").fill("Ann, Bo")
    screen.button("Start with real dice").click()
    screen.enter(0, "ones", 3)
    screen.enter(1, "twos", 6)
    home = phone.open().page
    expect(home.locator("#app-status")).to_contain_text("Not ready offline")
    assert "not on this device yet" in phone.http.get("/api/v1/advice?dice=22245&rolls_left=2").text
    host.cuts_off = lambda _: False
    expect(home.locator("#app-status")).to_contain_text("Ready to play offline")
    assert phone.when_ready("/api/v1/advice?dice=22245&rolls_left=2").is_success


def test_cleared_caches_are_filled_again(new_phone):
    phone = new_phone
    page, game = phone.install().page, phone.game("Ann")
    page.evaluate(
        "async () => { for (const name of await caches.keys()) await caches.delete(name) }"
    )
    phone.restart()
    phone.install()
    phone.host.stop()
    phone.restart()
    phone.open(game.url).enter(0, "ones", 3)
    assert phone.when_ready("/api/v1/puzzle?rules=yatzy").is_success


def test_each_file_arrives_within_a_browsers_five_minutes_on_a_slow_line(host):
    bytes_a_second, at_once = 128_000 / 8, 4
    assert max(part["size"] for part in host.parts) * at_once / bytes_a_second < 240
