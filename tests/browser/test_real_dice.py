from playwright.sync_api import expect

from tests.support.cases import ORDINARY_CARD
from tests.support.chromium import LAPTOP


def test_a_whole_game_from_the_home_page(own_server, visit):
    screen = visit(own_server.url)
    page = screen.page
    page.get_by_role("link", name="New game").click()
    page.get_by_label("Player’s name").fill("Bo")
    screen.button("Add").click()
    page.get_by_label("Player’s name").fill("Ann")
    page.keyboard.press("Enter")
    screen.button("Move Ann earlier").click()
    screen.button("Start game").click()
    expect(screen.headline).to_have_text("Ann’s turn")

    screen.enter(0, "yahtzee", 50)
    screen.enter(1, "yahtzee", 50)
    screen.button("Undo").click()
    expect(screen.headline).to_have_text("Bo’s turn")
    screen.enter(1, "yahtzee", 0)

    screen.tap_in("44412")
    assert screen.offers().items() >= {"fours": 12, "three_of_a_kind": 15, "sixes": 0}.items()
    page.reload()
    screen.cell(0, "fours").click()
    screen.expect_filled(0, "fours", 12)
    screen.enter(1, "fours", 12)

    screen.button("Another Yahtzee!").click()
    screen.in_dialog("4").click()
    expect(page.locator("#prompt")).to_contain_text("100 bonus!")
    assert screen.offers() == {
        "three_of_a_kind": 20,
        "four_of_a_kind": 20,
        "full_house": 25,
        "small_straight": 30,
        "large_straight": 40,
        "chance": 20,
    }
    screen.cell(0, "large_straight").click()
    expect(screen.sum(0, "yahtzee_bonus")).to_have_text("100")
    screen.enter(1, "large_straight", 40)

    page.goto(own_server.url)
    page.get_by_role("link", name="Round 4 of 13").click()
    for box, points in ORDINARY_CARD.items():
        if box not in ("yahtzee", "fours", "large_straight"):
            screen.enter(0, box, points)
            screen.enter(1, box, points)

    expect(page.get_by_role("heading", name="Ann wins!")).to_be_visible()
    expect(page.locator("#ranking b")).to_have_text(["416", "266"])
    expect(screen.sum(0, "pace")).to_contain_text("+35")
    screen.button("Rematch").click()
    expect(page.locator("#round")).to_have_text("Round 1 of 13")


def test_recent_names_are_one_tap_and_settings_reach_the_game(own_server, visit):
    own_server.game("Ann", "Bo", "Cy")
    screen = visit(f"{own_server.url}/new")
    screen.button("Start game").click()
    expect(screen.page.get_by_text("Add at least one player.")).to_be_visible()
    screen.button("Cy").click()
    screen.button("Ann").click()
    screen.page.get_by_label("Player’s name").fill("ann ")
    screen.button("Add").click()
    expect(screen.page.get_by_text("ann is already playing")).to_be_visible()
    screen.page.get_by_label("Player’s name").fill("Di")
    screen.page.get_by_label("Virtual dice").check()
    screen.page.locator("summary", has_text="Official rules").click()
    screen.page.get_by_role("combobox", name="Joker").select_option(label="Free Joker")
    screen.button("Start game").click()
    expect(screen.headline).to_have_text("Cy’s turn")
    view = own_server.http.get(f"/api/v1/games/{screen.page.url.rpartition('/')[2]}").json()
    assert [player["name"] for player in view["players"]] == ["Cy", "Ann", "Di"]
    assert (view["dice"], view["rules"]) == ("virtual", "yahtzee-free-joker")


def test_a_box_offers_only_what_it_can_hold_and_the_pace_follows(server, visit):
    screen = visit(server.game("Ann").url)
    screen.cell(0, "fours").click()
    expect(screen.dialog.locator("[value]")).to_have_text(
        [*["4", "8", "12", "16", "20"], "Scratch (0)"]
    )
    screen.in_dialog("16").click()
    expect(screen.sum(0, "pace")).to_have_text("16 4 ahead")
    screen.enter(0, "sixes", 12)
    expect(screen.sum(0, "pace")).to_have_text("28 2 behind")


def test_points_that_can_only_be_five_alike_are_a_joker(server, visit):
    game = server.game("Ann")
    game.enter(0, "yahtzee", 50)
    screen = visit(game.url)
    screen.enter(0, "fours", 20)
    expect(screen.page.locator("#latest")).to_contain_text("plus a 100 bonus")
    screen.cell(0, "chance").click()
    screen.in_dialog("30, another Yahtzee").click()
    expect(screen.page.locator("#prompt")).to_contain_text("five 6s must go there")
    assert screen.offers() == {"sixes": 30}


def test_any_player_who_is_due_can_be_entered(server, visit):
    screen = visit(server.game("Ann", "Bo").url, LAPTOP)
    screen.enter(1, "ones", 3)
    expect(screen.headline).to_have_text("Ann’s turn")
    screen.cell(1, "twos").click(force=True)
    expect(screen.page.locator("#toast")).to_have_text("Bo has already scored in round 1.")


def test_a_correction_is_refused_with_the_entry_to_mend_or_stays_marked(server, visit):
    game = server.game("Ann")
    game.enter(0, "yahtzee", 50)
    game.enter(0, "fours", 12)
    game.enter(0, "large_straight", "44444")
    screen = visit(game.url)
    screen.cell(0, "fours").click()
    expect(screen.in_dialog("Undo")).to_have_count(0)
    screen.in_dialog("Correct…").click()
    screen.dialog.get_by_label("Box").select_option("Threes")
    screen.in_dialog("Save correction").click()
    expect(screen.dialog.get_by_role("alert")).to_contain_text(
        "40 in Large Straight (round 3) first"
    )
    screen.dialog.get_by_label("Box").select_option("Fours")
    screen.dialog.get_by_label("Points").select_option("16")
    screen.in_dialog("Save correction").click()
    screen.expect_filled(0, "fours", 16)
    screen.page.reload()
    expect(screen.cell(0, "fours").locator("s")).to_have_text("12")
    expect(screen.cell(0, "fours")).to_have_accessible_name("Ann, Fours: 16, corrected")


def test_equal_totals_share_the_win_until_a_correction_after_the_end(server, visit):
    game = server.game("Ann", "Bo")
    for box, points in ORDINARY_CARD.items():
        game.enter(0, box, points)
        game.enter(1, box, points)
    screen = visit(game.url)
    expect(screen.page.locator("#result-title")).to_have_text("Ann and Bo share the win!")
    expect(screen.page.get_by_role("img", name="Winner")).to_have_count(2)
    screen.menu("Correct an entry", "Ann", "Round 1: 3 in Ones")
    screen.dialog.get_by_label("Points").select_option("2")
    screen.in_dialog("Save correction").click()
    expect(screen.page.locator("#result-title")).to_have_text("Bo wins!")


def test_leaving_abandoning_and_deleting(server, visit):
    game = server.game("Ann", "Bo")
    screen = visit(game.url)
    screen.menu("A player is leaving", "Ann", "Leave the game")
    expect(screen.headline).to_have_text("Bo’s turn")
    screen.menu("Abandon the game", "Abandon")
    expect(screen.page.locator("#result-title")).to_have_text("Game abandoned")
    screen.menu("Delete the game", "Delete")
    expect(screen.page.get_by_role("link", name="New game")).to_be_visible()
    assert server.http.get(game.path).status_code == 404


def test_names_stay_text(server, visit):
    names = ["<img src=x onerror=alert(1)>", "</script><b>&amp;", "{{ 7*7 }}", "علي"]
    game = server.game(*names)
    screen = visit(game.url, LAPTOP)
    screen.enter(0, "ones", 3)
    expect(screen.page.locator(".column-head")).to_have_text(names)
    for address in (server.url, f"{server.url}/new", game.url):
        screen.page.goto(address)
        expect(screen.page.locator("main")).to_contain_text(names[1])
        expect(screen.page.locator("img")).to_have_count(0)


def test_each_players_dice_stay_on_the_table(server, visit):
    game = server.game("Ann", "Bo")
    game.move("show", seat=0, dice="22245")
    screen = visit(game.url)
    screen.button("Bo 0 points").click()
    screen.tap_in("66612")
    screen.button("Ann 0 points").click()
    assert screen.faces() == [2, 2, 2, 4, 5]
    screen.cell(0, "twos").click()
    screen.expect_filled(0, "twos", 6)
