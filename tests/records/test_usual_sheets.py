"""Sheets as families keep them: those that need no question, and those that do."""

import tomllib

import pytest

from fivedice import Card
from tests.support.sheets import SAMPLES, games_in, read

TOTALS = tomllib.loads((SAMPLES / "totals.toml").read_text(encoding="utf-8"))["sheets"]
POINTS = [3, 6, 9, 12, 15, 18, 20, 22, 25, 30, 40, 0, 21]
YATZY_POINTS = [3, 6, 9, 12, 15, 18, 10, 18, 12, 16, 15, 20, 22, 21, 0]


def grid(*before, labels=None, points=POINTS, after=()):
    labels = labels.split(",") if labels else [box.name for box in Card().rules.boxes]
    lines = (f"{label},{n},{n}" for label, n in zip(labels, points, strict=True))
    return "\n".join([*before, *lines, *after]).encode()


@pytest.mark.parametrize("case", TOTALS, ids=lambda case: case["text"][:60])
def test_totals_are_read_at_once_or_after_their_question(case):
    content = case["text"].encode()
    if "question" in case:
        assert case["question"] in read(content).problems[0].message
    games = [
        (f"{day}: " if day else "") + ", ".join(f"{name} {totals[name]}" for name in sorted(totals))
        for day, totals in games_in(content, **case.get("answers", {}))
    ]
    assert "; ".join(games) == case["games"]


@pytest.mark.parametrize(
    "labels",
    [
        "1er,2er,3er,4er,5er,6er,3er Pasch,4er Pasch,Full-House,Kl. Straße,GROSSE STRASSE,"
        "Kniffel,Chance",
        "As,Deux,Trois,Quatre,Cinq,Six,Brelan,Carré,Full,Petite suite,Grande suite,Yam's,Chance",
        "Enen,Tweeën,Drieën,Vieren,Vijven,Zessen,Three of a kind,Carré,Full house,Kleine straat,"
        "Grote straat,Yahtzee,Kans",
        "Ettor,Tvåor,Treor,Fyror,Femmor,Sexor,Par,Två par,Triss,Fyrtal,Liten stege,Stor stege,"
        "Kåk,Chans,Yatzy",
        "1'ere,2'ere,3'ere,4'ere,5'ere,6'ere,1 par,2 par,3 ens,4 ens,Lille straight,Stor straight,"
        "Fuldt hus,Chancen,Yatzy",
        "1,2,3,4,5,6,3K,4K,FH,SS,LS,Y,C",
    ],
)
def test_box_names_in_other_languages(labels):
    points, rules = (YATZY_POINTS, "yatzy") if labels.count(",") == 14 else (POINTS, "yahtzee")
    rules = "kniffel" if "Kniffel" in labels else rules
    found = read(grid(",Ann,Bo", labels=labels, points=points))
    assert (found.problems, [game.rules for game in found.games]) == ([], [rules])
    assert [player.points for player in found.games[0].players] == [tuple(points)] * 2


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["YAHTZEE", "Name,Ann,Bo"], ["Total,256,256", "Winner,Ann,Bo", "Rank,1,1"]),
        ([",Yahtzee night", ",Ann,Bo"], ["Bonus if total score is 63 or over,35,35"]),
        ([",1,2", ",Ann,Bo"], ["GRAND TOTAL,256,256", "Games won,3,4"]),
        (["Dice,3,4", "Roll,Ann,Bo"], []),
    ],
)
def test_what_stands_above_and_below_a_card(before, after):
    assert games_in(grid(*before, after=after)) == [(None, {"Ann": 256, "Bo": 256})]


def test_a_first_box_that_looks_like_the_numbers_of_games():
    content = grid(",Ann,Bo", labels="1,2,3,4,5,6,3K,4K,FH,SS,LS,Topscore,Chance")
    assert games_in(content.replace(b"1,3,3", b"1,3,2")) == [(None, {"Ann": 256, "Bo": 220})]


FINNISH = (
    "Ykköset,Kakkoset,Kolmoset,Neloset,Viitoset,Kuutoset,Kolme samaa,Neljä samaa,Täyskäsi,"
    "Pieni suora,Suuri suora,Yatzy,Sattuma"
)


def test_an_unknown_label_is_a_question_and_never_another_game():
    boxes = [box.id for box in Card().rules.boxes]
    for labels in (FINNISH, ",".join(boxes).replace("three_of_a_kind", "Threesome")):
        content = grid(",Ann,Bo", labels=labels, after=["Total,256,256"])
        unknown = {problem.value for problem in read(content).problems if problem.code == "unclear"}
        meanings = dict(zip(labels.split(","), boxes, strict=True))
        assert unknown == meanings.keys() - {"Yatzy", *boxes}
        assert games_in(content, labels=meanings) == [(None, {"Ann": 256, "Bo": 256})]
    across = f"Nimi,{FINNISH},Total\nAnn,{str(POINTS)[1:-1]},256".encode()
    assert "Ykköset" in read(across).problems[0].message


YACHT = "1s,2s,3s,4s,5s,6s,Choice,Four of a Kind,Full House,Small Straight,Large Straight,Yacht"


@pytest.mark.parametrize(
    ("straights", "after", "rules"),
    [
        ((30, 30), [], "yacht-classic"),
        ((15, 30), ["Bonus,35,35"], "yacht"),
        ((15, 30), ["Total,203,203"], "yacht"),
        ((15, 30), [], None),
        ((0, 30), [], None),
        ((0, 30), ["Total,153,153"], "yacht-classic"),
    ],
)
def test_no_card_of_yacht_gains_a_bonus_unasked(straights, after, rules):
    content = grid(
        ",Ann,Bo", labels=YACHT, points=[*POINTS[:6], 21, 20, 19, *straights, 0], after=after
    )
    found = read(content)
    if rules:
        assert (found.problems, found.games[0].rules) == ([], rules)
    else:
        assert [answer.value for answer in found.problems[0].answers] == ["yacht", "yacht-classic"]
        assert read(content, rules="yacht").problems == []
