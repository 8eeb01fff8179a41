"""Phones that play each other with nothing but links."""

import pytest
from playwright.sync_api import expect

from tests.support.phone import Phone
from tests.support.qr_codes import scanned

SHARE_SHEET = "navigator.share = async ({text}) => { window.sent = text; }"


@pytest.fixture
def friends(playwright, host, tmp_path):
    """They have never seen the app."""
    phones = [Phone(playwright, host, tmp_path / name, locale=name) for name in ("de-DE", "en-GB")]
    yield phones
    for phone in phones:
        phone.close()
        assert phone.errors == []


def finish_and_send(phone, screen, keeps):
    """All but the first roll go through the routes, which is quicker."""
    screen.roll()
    game = phone.game_at(screen.page.url.partition("?")[0])
    game.move("roll", hold=keeps)
    game.play_out()
    screen.page.bring_to_front()
    expect(screen.page.locator("#send.primary")).to_be_visible()
    screen.page.wait_for_function("() => document.documentElement.dataset.offline === 'ready'")
    screen.page.wait_for_timeout(1500)  # For the link to be made.
    screen.page.click("#send")
    return screen.page.evaluate("sent"), game


def paste(phone, message):
    page = phone.open().page
    page.click("#paste")
    page.fill("dialog textarea", message)
    page.click("dialog .button.primary")
    page.click("#link .button.primary")
    return page


def ranking_on(page, count):
    rows = page.locator("#same-dice tbody tr")
    expect(rows).to_have_count(count)
    expect(rows.locator("td small")).to_have_count(count)
    return [text.replace(",", ".").split() for text in rows.all_inner_texts()]


def test_a_challenge_to_two_new_phones_ends_in_one_ranking(new_phone, friends):
    ann, bo, cy = phones = [new_phone, *friends]
    for phone in phones:
        phone.context.add_init_script(SHARE_SHEET)
    screen = ann.install()
    screen.button("Challenge a friend").click()
    screen.dialog.get_by_label("Your name").fill("Ann")
    screen.in_dialog("Play").click()
    challenge, game = finish_and_send(ann, screen, [0])
    words, link = challenge.splitlines()
    total = game.view["players"][0]["total"]
    assert (words, link.partition("#")[0]) == (f"Beat my {total} on the same dice", f"{ann.url}/")

    replies = {}
    for phone, name, keeps in ((bo, "Bo", [0, 1]), (cy, "Cy", [2, 3, 4])):
        screen = phone.open(link)
        screen.page.fill("#link input", name)
        screen.page.click("#link .button.primary")
        expect(screen.page.locator("#rival")).to_contain_text(str(total))
        replies[phone], _ = finish_and_send(phone, screen, keeps)
    assert not [path for path in ann.host.asked if "game=" in path]
    ann.host.stop()

    paste(ann, replies[cy])
    pages = [paste(ann, replies[bo]), paste(bo, replies[cy]), paste(cy, replies[bo])]
    first, *others = (ranking_on(page, 3) for page in pages)
    assert others == [first, first]
    assert sorted(word for row in first for word in row if word.isalpha()) == ["Ann", "Bo", "Cy"]
    expect(pages[0].get_by_role("button", name="Return match")).to_be_visible()


def test_an_evening_goes_to_a_server_by_its_qr_code(phone, own_server):
    (first := phone.game("Ann", "Bo")).enter(0, "chance", 21)
    first.play_out()
    (second := phone.game_at(phone.http.post(f"{first.path}/rematch").json()["id"])).play_out()
    screen = phone.open(second.url)
    screen.button("Share").click()
    expect(screen.dialog.locator(".qr")).to_be_visible()
    link = scanned(phone.http.get(f"{second.path}/link?series=true").json()["qr"])
    assert screen.dialog.get_by_label("The message").input_value().endswith(link)
    computer = phone.open(f"{own_server.url}/#{link.partition('#')[2]}")
    expect(computer.page.locator("summary").first).to_contain_text("Ann21")
    assert own_server.http.get("/api/v1/games").json()["count"] == 0
    computer.button("Add to my record book").click()
    expect(computer.page.locator("#outcome")).to_have_text("Added to your record book.")
    assert own_server.game_at(second.id).view["series"] == second.view["series"]


def test_an_iphone_offers_to_copy_before_it_downloads(new_phone, own_server):
    (game := own_server.game("Ann", dice="virtual")).play_out()
    code = own_server.http.get(f"{game.path}/link").json()["link"].partition("#")[2]
    new_phone.context.add_init_script("navigator.standalone = false")
    screen = new_phone.open(f"/#{code}")
    expect(screen.page.get_by_label("Link")).to_have_value(f"{new_phone.url}/#{code}")
    expect(screen.button("Copy")).to_be_visible()
    assert "/worker.js" not in new_phone.host.asked
    screen.button("Open it here").click()
    expect(screen.page.locator("#link")).to_contain_text("Beat Ann’s")
