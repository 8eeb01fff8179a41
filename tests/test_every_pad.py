"""What must work under every rule set, also under those that are made up for the tests."""

import json
import re
import subprocess
import uuid
from html import unescape

import pytest

from fivedice import Card
from fivedice.solver import Solver
from tests.support.made_up_pads import ALL_PADS, COMMAND, IN_ORDER, SIX_DICE, TINY
from tests.support.reference import slow_expected
from tests.support.server import refusal

TERMINAL_PADS = ("kniffel", "yatzy-forced", "maxi-yatzy", "triple-yahtzee")
under_every_pad = pytest.mark.parametrize("rules", ALL_PADS.values(), ids=ALL_PADS)


def digits(dice):
    return "".join(map(str, dice))


def words_in(answer):
    assert answer.status_code == 200, answer.text
    return " ".join(unescape(re.sub("<.*?>", " ", answer.text, flags=re.DOTALL)).split())


def perfect_game(server, rules):
    """Each box gets its example. The second player, who has a name of their own, scores nothing."""
    game, card = server.game("Ann", f"Bo{uuid.uuid4().hex[:8]}", rules=rules.id), Card(rules)
    for box in rules.boxes:
        game.enter(0, box.id, digits(box.example))
        game.enter(1, box.id, 0)
        card = card.score(box, box.example)
    return game, card


@under_every_pad
def test_a_virtual_game_is_played_to_its_end_and_its_dice_are_checked(every_pad, rules):
    game = every_pad.game("Ann", dice="virtual", rules=rules.id, coach="off")
    first = game.move("roll")["turn"]["dice"]
    assert len(first) == rules.dice
    assert game.move("roll", hold=[rules.dice - 1])["turn"]["dice"][-1] == first[-1]
    (player,) = game.play_out()["players"]
    assert [*player["boxes"]] == [box.id for box in rules.boxes]
    card = Card(rules, tuple(player["boxes"].items()), player["yahtzee_bonus"])
    assert player["total"] == card.total
    assert len(game.http.get(f"{game.path}/rolls").json()["rolls"]) == len(rules.boxes) + 1


@under_every_pad
def test_an_entry_is_undone_put_back_and_corrected(every_pad, rules):
    game, (first, second) = every_pad.game("Ann", rules=rules.id), rules.boxes[:2]
    assert refusal(game.post("enter", seat=0, box=first.id, dice=[1] * 7))[0] == 422
    game.enter(0, first.id, first.values[1])
    game.enter(0, second.id, digits(second.example))
    both = game.cards()
    game.move("undo", seat=0)
    assert game.cards() == {(0, first.id): first.values[1]}
    game.move("redo", seat=0)
    assert game.cards() == both
    view = game.move("correct", seat=0, box=first.id, points=first.values[-1])
    assert view["players"][0]["total"] == first.values[-1] + second.points(second.example)


@under_every_pad
def test_every_page_that_shows_a_card_has_each_row(every_pad, rules):
    game, card = perfect_game(every_pad, rules)
    assert game.view["players"][0]["total"] == card.total
    rows = [row.box.name for section in rules.sections for row in section.rows]
    rows += [row.name for row in rules.all_sums if row.kind != "race"]
    for path in (f"/games/{game.id}/print", f"/history/{game.id}", f"/print?rules={rules.id}"):
        words = words_in(every_pad.when_ready(path))
        assert [row for row in rows if row not in words] == [], path
        assert game.id not in path or f" {card.total} " in words
    advisor = ["/advisor"] * rules.can_be_solved
    for path in ("/stats", "/stats?player=Ann&", "/records", "/guide", "/history", *advisor):
        words_in(every_pad.when_ready(f"{path}{'?' * ('?' not in path)}rules={rules.id}"))


@under_every_pad
@pytest.mark.parametrize("form", ["json", "csv", "xlsx"])
def test_an_export_imports_to_the_same_cards(every_pad, rules, form):
    game, _ = perfect_game(every_pad, rules)
    history = f"/api/v1/games?player={game.view['players'][1]['name']}"
    (before,) = every_pad.http.get(history).json()["games"]
    file = every_pad.http.get(f"/api/v1/export?game={game.id}&format={form}").content
    every_pad.http.delete(game.path)
    report = every_pad.http.post("/api/v1/imports?changed=add", content=file).json()
    assert (report["problems"], report["games"]) == ([], 1)
    (after,) = every_pad.http.get(history).json()["games"]
    assert (after["rules"], after["players"]) == (rules.id, before["players"])


@pytest.mark.parametrize(
    "rules", [*map(ALL_PADS.get, TERMINAL_PADS), SIX_DICE, IN_ORDER], ids=lambda r: r.id
)
def test_the_terminal_plays_and_draws_it(every_pad, rules):
    card, typing = Card(rules), ""
    for box in rules.boxes:
        card, typing = card.score(box, box.example), f"{typing}{box.id} {digits(box.example)}\n"
    done = subprocess.run(
        [*COMMAND, "play", "Ann", "--dice=real", f"--rules={rules.id}"],
        input=typing,
        capture_output=True,
        text=True,
        env=every_pad.environment,
        check=True,
    )
    assert re.search(rf"Total\W+{card.total}\b", done.stdout), done.stdout
    assert all(row.name in done.stdout for row in rules.rows)


def test_each_column_has_its_own_bonus_and_its_weight():
    uppers = {f"{box.id}@2": 4 * box.face for box in SIX_DICE.rows if box.upper}
    card = Card(SIX_DICE, (*uppers.items(), ("ladder@1", 45)))
    assert card.total == 2 * (84 + 40) + 45
    assert Card.parse(str(card), SIX_DICE) == card
    with pytest.raises(ValueError, match="There is no box"):
        SIX_DICE.box("fours")


def test_the_joker_waits_for_every_box_for_dice_all_alike():
    one = Card.parse("hexa@1=80", SIX_DICE)
    assert (one.bonus_for("444444"), one.choices("444444")["ladder@1"]) == (0, 0)
    both = one.score("hexa@2", "666666")
    assert both.bonus_for("444444") == 100
    assert both.choices("444444") == {"fours@1": 24, "fours@2": 24}


def test_boxes_in_order_refuse_any_other(every_pad):
    game = every_pad.game("Ann", rules=IN_ORDER.id)
    assert refusal(game.post("enter", seat=0, box="twos", points=2)) == (422, "out_of_order")
    game.enter(0, "ones", 1)
    game.enter(0, "twos", 2)
    assert refusal(game.post("correct", seat=0, box="twos", to_box="sixes", points=6))[0] == 422
    assert game.cards() == {(0, "ones"): 1, (0, "twos"): 2}


def test_a_pad_that_cannot_be_solved_says_so_at_once(every_pad):
    bot = {"players": [{"name": "Bot", "bot": "strong"}], "dice": "virtual", "rules": SIX_DICE.id}
    assert refusal(every_pad.http.post("/api/v1/games", json=bot))[1] == "table_missing"
    solve = [*COMMAND, "solve", f"--rules={SIX_DICE.id}"]
    done = subprocess.run(solve, capture_output=True, env=every_pad.environment, check=False)
    assert (done.returncode, b"there is no coach" in done.stderr) == (2, True)


def test_the_solver_takes_six_dice():
    card = Card(TINY)
    assert Solver.load(TINY).expected(card) == pytest.approx(slow_expected(card), abs=1e-4)


@pytest.mark.parametrize("bot", ["beginner", "perfect"])
def test_bots_are_simulated_with_six_dice(every_pad, bot):
    command = [*COMMAND, "simulate", f"--rules={TINY.id}", f"--bot={bot}", "--games=20", "--json"]
    report = json.loads(subprocess.check_output(command, env=every_pad.environment))
    assert report["games"] == 20
