import json
import os
import pty
import re
import signal
import subprocess
from pathlib import Path

import pytest

from tests.support.cases import ORDINARY_CARD, seed_opening_with
from tests.support.server import FIVEDICE
from tests.support.waiting import wait_until

pytestmark = pytest.mark.usefixtures("solver")


@pytest.fixture(scope="module")
def seed():
    return f"--seed={seed_opening_with((2, 4, 2, 5, 2))}"


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


def test_a_whole_real_game_with_a_typo_an_undo_and_a_joker(fivedice_process):
    rest = [f"{b} {p}" for b, p in ORDINARY_CARD.items() if b not in ("yahtzee", "fours")]
    typing = lines("yatzee 50", "y 40", "y 0", "undo", "Yahtzee 50", "44444", "fh", "fours", *rest)
    done = fivedice_process("play", "[b]Zoë", "--dice", "real", typing=typing)
    for saying in (
        'I do not know "yatzee 50". Did you mean yahtzee?',
        "Yahtzee cannot hold 40",
        "Yahtzee is open again",
        "so five 4s must go there",
        "scored 20 in Fours, plus a 100 bonus",
        "[b]Zoë scored 424!",
    ):
        assert saying in done.stdout
    assert (done.returncode, done.stderr) == (0, "")


def test_redo_puts_back_what_undo_took(fivedice_process):
    typing = lines("chance 22", "undo", "redo", "redo", "quit")
    said = fivedice_process("play", "Ann", "--dice", "real", typing=typing).stdout
    assert said.count("22 is back in Chance") == 1


def test_the_question_before_a_hint_is_no_trap(fivedice):
    typing = lines("22245", "hint", "", "twos", "22245", "hint", "quit", "chance")
    said = fivedice("play", "Ann", "--dice", "real", typing=typing).stdout
    assert ("scored 6 in Twos" in said, "in Chance" in said) == (True, False)


def test_a_whole_virtual_game_against_bots_repeats_with_a_seed(fivedice):
    typing = lines(*(line for box in ORDINARY_CARD for line in ("", box, "y")))
    first, second = (
        fivedice("play", "Ann", "--bot=casual", "--bot=casual", "--seed=1", typing=typing).stdout
        for _ in range(2)
    )
    assert "Casual bot 2 scored" in first
    assert re.search(
        r"Casual bot( 2)? wins!\n.*fivedice review \w+\n.*fivedice verify \w+\n$", first
    )
    assert first.splitlines()[1:-2] == second.splitlines()[1:-2]


def test_hints_keeps_and_the_tutor(fivedice, seed):
    typing = lines("", "hint", "keep 66", ",", "yahtzee", "n", "222")
    output = fivedice("play", "--coach", seed, typing=typing).stdout
    assert "Keep 2 2 2: You have 6 in Twos" in output
    assert "You cannot keep 6 6" in output
    assert re.search(r'Coach: "Take 0 in Yahtzee" gives away \d+\.\d points', output)
    assert output.count("2 kept") == 3
    assert "scratched" not in output


def test_a_hint_with_real_dice_asks_which_roll(fivedice):
    output = fivedice("play", "--dice=real", typing=lines("22245", "hint", "7", "2")).stdout
    assert "Keep 2 2 2:" in output


def test_the_tutor_also_judges_a_box_given_with_its_dice(fivedice):
    typing = lines("chance 6,6,6,6,6", "n", "yahtzee")
    output = fivedice("play", "--dice=real", "--coach", typing=typing).stdout
    assert '"Take 30 in Chance" gives away' in output
    assert "scored 50 in Yahtzee" in output


def test_ctrl_c_loses_nothing_and_resume_goes_on(fivedice, tmp_path, seed):
    with subprocess.Popen(
        [*FIVEDICE, "play", "Ann", seed],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "FIVEDICE_HOME": str(tmp_path)},
    ) as process:
        print(file=process.stdin, flush=True)
        next(line for line in process.stdout if "●" in line)
        while process.stdout.read(1) not in (">", ""):
            pass
        # Python misses a signal in the instant between its prompt and its read.
        wait_until(lambda: "S (sleeping)" in Path(f"/proc/{process.pid}/status").read_text())
        process.send_signal(signal.SIGINT)
        game_id = re.search(r"--resume (\w+)", process.stdout.read())[1]
    assert process.returncode == 0
    assert "Ann scored 6 in Twos" in fivedice("play", "--resume", game_id, typing="twos\n").stdout


@pytest.mark.parametrize(("no_color", "styled"), [("", True), ("1", False)])
def test_colour_in_a_terminal_respects_no_color(tmp_path, no_color, styled):
    ours, theirs = pty.openpty()
    environment = {"FIVEDICE_HOME": str(tmp_path), "TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run([*FIVEDICE, "play"], input=b"", stdout=theirs, env=os.environ | environment)
    shown = os.read(ours, 4096)
    for end in (ours, theirs):
        os.close(end)
    assert b"turn" in shown
    assert (b"\x1b[" in shown) is styled


def test_a_pipe_gets_no_colour_and_ascii_dice_where_it_must(fivedice_process):
    done = fivedice_process("play", "Zoë", typing="\n", PYTHONIOENCODING="ascii")
    assert "+-------+" in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        ("Ann ann", "Two players"),
        ("--bot genius", "no bot level"),
        ("--dice loaded", "real or virtual"),
        ("--resume nothing", "no game"),
        ("Ann --resume nothing", "only --resume"),
    ],
)
def test_bad_input(refusal, arguments, saying):
    assert saying in refusal("play", *arguments.split())


def test_classic_yacht_has_no_bonus_from_its_first_turn_to_its_export(fivedice, tmp_path):
    upper = [f"{face}s {4 * face}" for face in range(1, 7)]
    lower = ["fh 28", "4k 24", "little straight 30", "big straight 30", "chance 20", "yacht 50"]
    typing = lines(*upper, "cards", *lower)
    said = fivedice("play", "Ann", "--dice=real", "--rules=yacht-classic", typing=typing).stdout
    assert "Ann scored 266!" in said
    table = fivedice("stats").stdout
    assert table.split()[:16] == [
        *("Player", "Games", "Wins", "Average", "Best", "Yacht", "Luck", "Lost"),
        *("Ann", "1", "0", "266.0", "266", "100%", "-", "-"),
    ]
    assert not re.search(r"(?i)bonus|pace|ahead|behind|\b63\b", said + table)
    assert json.loads(fivedice("stats", "--json").stdout)["players"][0]["bonus_rate"] is None

    zeros = lines(*(f"{box} 0" for box in ORDINARY_CARD))
    fivedice("play", "Bo", "--dice=real", typing=zeros)
    file, other = tmp_path / "games.csv", {"FIVEDICE_HOME": str(tmp_path / "other")}
    fivedice("export", file)
    assert "Small Straight,Large Straight" in file.read_text()
    fivedice("import", file, **other)
    assert (
        fivedice("stats", "--rules=yacht-classic", **other).stdout.split()[:16]
        == table.split()[:16]
    )


def test_a_forgotten_player_is_added_until_the_second_round_has_begun(fivedice):
    typing = lines("ones 3", "Add Bo Lee", "ones 2", "twos 4", "add Cy", "quit")
    done = fivedice("play", "Ann", "--dice", "real", typing=typing)
    assert "Bo Lee scored 2 in Ones" in done.stdout
    assert "The second round has begun. Cy can join the rematch." in done.stdout


def test_the_daily_game_is_taken_up_where_it_was_left(fivedice, refusal):
    first, again = (fivedice("play", "Ann", "--daily", typing="\n").stdout for _ in range(2))
    assert first.splitlines()[0] == again.splitlines()[0]
    assert "just a name" in refusal("play", "Ann", "Bo", "--daily")
