from playwright.sync_api import expect


def test_house_rules_are_made_played_and_remembered(own_server, visit):
    screen = visit(f"{own_server.url}/new")
    page = screen.page
    page.get_by_label("Player’s name").fill("Ann")
    screen.make_house_rules()
    screen.check_accessibility()
    screen.button("Start game").click()
    screen.enter(0, "full_house", 30)
    screen.button("Game menu").click()
    expect(screen.dialog).to_contain_text("Gran's rules. Official rules, with Full House 30.")

    page.goto(f"{own_server.url}/new")
    page.locator("summary", has_text="Gran's rules").click()
    page.get_by_role("radio", name="Yahtzee 13 boxes").check()
    page.get_by_role("combobox", name="Joker").select_option(label="Free Joker")
    page.get_by_role("button", name="Ann").click()
    page.reload()
    expect(page.locator("summary", has_text="Free Joker").first).to_be_visible()
    screen.button("Start game").click()
    expect(screen.cell(0, "ones")).to_be_visible()
    assert own_server.sql("SELECT rules FROM games ORDER BY started") == [
        ("yahtzee:full_house=30",),
        ("yahtzee-free-joker",),
    ]


def test_new_rules_with_a_known_name_ask_before_they_replace_the_old(own_server, visit):
    screen = visit(f"{own_server.url}/new")
    screen.make_house_rules()
    screen.button("Make house rules").click()
    screen.dialog.get_by_label("Name").fill("Gran's rules")
    screen.dialog.get_by_label("Full House").fill("40")
    for answer, points in (("Go back", 30), ("Replace", 40)):
        screen.in_dialog("Save these rules").click()
        expect(screen.dialog).to_contain_text("would be replaced")
        screen.in_dialog(answer).click()
        expect(screen.page.locator(".own-rules")).to_contain_text([f"Full House {points}"])
