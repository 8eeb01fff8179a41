"""A sheet as people save it gives the same games as a clean one."""

import io
import zipfile
from datetime import date

import pytest

from fivedice.records.exchange.limits import LARGEST_FILE
from tests.support.cases import refused
from tests.support.sheets import LAYOUTS, as_csv, as_xlsx, games_in, read, sample

FIRST, SECOND = {"Ann": 261, "Zoë": 250}, {"Ann": 246, "Zoë": 395}
DATED = [("2025-03-14", FIRST), ("2025-03-15", SECOND)]
UNDATED = [(None, FIRST), (None, SECOND)]
EXPECTED = dict(zip(LAYOUTS, [DATED, UNDATED, UNDATED[1:], DATED], strict=True))
CARDS, GRID = sample("row-per-card"), sample("paper-grid")


def changed(rows, **cells):
    """The rows with cells such as D2 replaced."""
    rows = [list(row) for row in rows]
    for address, text in cells.items():
        rows[int(address[1:]) - 1][ord(address[0]) - ord("A")] = text
    return rows


def without(rows, *columns):
    return [[cell for n, cell in enumerate(row) if n not in columns] for row in rows]


def padded(rows):
    width = max(map(len, rows))
    return [[*row, *[""] * (width - len(row))] for row in rows]


FORMS = {
    "clean": as_csv,
    "semicolons": lambda rows: as_csv(rows, ";"),
    "tabs": lambda rows: as_csv(rows, "\t"),
    "separator line": lambda rows: b"sep=;\n" + as_csv(rows, ";"),
    "CRLF": lambda rows: as_csv(rows, line_end="\r\n"),
    "CR": lambda rows: as_csv(rows, line_end="\r"),
    **{
        encoding: lambda rows, encoding=encoding: as_csv(rows, "\t", "\r\n", encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    },
    "titles": lambda rows: as_csv(
        [["Our scores, all; of them"], ["Exported 2025-06-01"], [], *rows]
    ),
    "empty rows": lambda rows: as_csv([line for row in padded(rows) for line in (row, ["", ""])]),
    "margin": lambda rows: as_csv([["", *row] for row in rows]),
    "extra column": lambda rows: as_csv(
        [[*row, "fun, long" if n else "Notes"] for n, row in enumerate(padded(rows))]
    ),
    "spaces": lambda rows: as_csv([[f" {cell}\xa0" for cell in row] for row in rows]),
    "decimals": lambda rows: as_csv(
        [[f"{c},0" if c.isdigit() else c for c in row] for row in rows], ";"
    ),
    "workbook": lambda rows: as_xlsx(Scores=rows),
    "other sheets": lambda rows: as_xlsx(
        Notes=[["Bring snacks"]],
        Scores=rows,
        Summary=[["Player", "Wins", "Average", "Total"], ["Ann", "1", "253", "507"]],
        Budget=[["Month", "Rent", "Food"], ["March", "450", "210"]],
    ),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_in_each_form(layout, form):
    content = FORMS[form](sample(layout))
    assert games_in(content) == EXPECTED[layout]
    assert read(content).games == read(sample(layout)).games


def test_the_layouts_agree_on_the_boxes():
    cards = {read(sample(layout)).games[-1].players for layout in LAYOUTS[:3]}
    ((_, zoe),) = cards
    assert (zoe.points, zoe.yahtzee_bonus) == (
        (1, 10, 9, 16, 20, 18, 20, 28, 0, 30, 40, 50, 18),
        100,
    )


@pytest.mark.parametrize(
    "names",
    [
        "ACES,deuces,3s,4's,Five,6,3 of a kind,4K,FH,Sm. Str.,LS,yahtzee!,CH",
        "1,2,3,4,5,6,3x,4 OAK,House (25),Small,Lg Str,Y,13. Chance",
    ],
)
def test_short_box_names(names):
    heading = dict(zip([*range(3, 9), *range(11, 17), 18], names.split(","), strict=True))
    assert (
        games_in([[heading.get(n, cell) for n, cell in enumerate(CARDS[0])], *CARDS[1:]]) == DATED
    )


@pytest.mark.parametrize("mark", ["-", "–", "—", "/", "x", "X"])
def test_a_scratch(mark):
    assert games_in(changed(CARDS, Q2=mark, R2=mark, D4=mark)) == DATED


@pytest.mark.parametrize(
    ("mark", "extra"),
    [
        ("100", 1),
        ("1", 1),
        ("✓", 1),
        ("X", 1),
        ("200", 2),
        ("2", 2),
        ("x x", 2),
        ("✔✔✔", 3),
        ("", 0),
    ],
)
def test_yahtzee_bonuses(mark, extra):
    (_, (_, totals)) = games_in(without(changed(CARDS, R5=mark), 19))
    assert totals["Zoë"] == 295 + 100 * extra


def test_an_upper_total_may_leave_out_the_bonus():
    assert games_in(changed(CARDS, K2="65", K3="72")) == DATED


@pytest.mark.parametrize(
    "spelling",
    [
        "2025/3/14", "20250314", "14.03.2025", "3/14/2025", "14/3/25", "14 March 2025", "14-Mar-25",
        "Mar 14, 2025", "Friday, 14th of March 2025", "2025-03-14T23:30:00Z", "3/14/25 7:30 PM",
        "45730",
    ],
)  # fmt: skip
def test_dates(spelling):
    assert games_in([["Date", "Ann"], [spelling, "261"]]) == [("2025-03-14", {"Ann": 261})]


def test_a_workbooks_own_dates_and_merged_cells():
    rows = changed(CARDS, B2=date(2025, 3, 14), A3="", B3="", B4=date(2025, 3, 15), A5="", B5="")
    assert games_in(as_xlsx(Scores=rows)) == DATED


def test_the_order_of_a_date_is_never_guessed():
    rows = [["Date", "Ann"], ["03/04/2025", "261"]]
    (problem,) = read(rows).problems
    assert (problem.where, problem.code) == ("Row 2, column A", "date_order")
    assert problem.message.endswith("3 April 2025 or 4 March 2025.")  # As the choices are listed.
    assert [games_in(rows, dates=order)[0][0] for order in ("dmy", "mdy")] == [
        "2025-04-03",
        "2025-03-04",
    ]
    assert games_in([*rows, ["13/04/2025", "200"]])[0][0] == "2025-04-03"
    assert len(read([*rows, ["13/04/2025", "200"], ["04/13/2025", "210"]]).problems) == 1


def test_cards_without_games_dates_or_names():
    assert games_in(without(CARDS, 0)) == DATED
    assert games_in(without(CARDS, 1)) == UNDATED
    assert games_in([CARDS[n] for n in (0, 1, 3, 2, 4)]) == DATED
    alone = [(None, {name: total}) for _, game in UNDATED for name, total in game.items()]
    assert games_in(without(CARDS, 0, 1)) == alone
    nameless = without([CARDS[n] for n in (0, 1, 3)], 0, 2)
    assert {problem.code for problem in read(nameless).problems} == {"no_name"}
    assert games_in(nameless, player="Ann") == [(day, {"Ann": game["Ann"]}) for day, game in DATED]


def test_several_games_down_a_sheet_and_across_sheets():
    one, two = (
        changed(GRID, A1="Dice night, 14 March 2025"),
        changed(GRID, A1="15/3/2025", C3="Max"),
    )
    expected = [("2025-03-14", SECOND), ("2025-03-15", {"Max": 246, "Zoë": 395})]
    assert games_in([*one, [], *two]) == expected
    assert games_in(as_xlsx(One=one, Two=two)) == expected
    assert (
        games_in([left + right for left, right in zip(padded(one), padded(two), strict=True)])
        == expected
    )
    assert games_in(as_xlsx(**{"2025-03-14": GRID})) == expected[:1]
    assert games_in([*CARDS[:3], [], CARDS[0], *CARDS[3:]]) == DATED
    assert games_in(as_xlsx(Totals=sample("totals-only"), Cards=CARDS)) == DATED


def test_one_players_paper_card_with_a_column_for_each_game():
    rows = changed(GRID, A1="Name: Ann", C3="Game 1", D3="Game #2", B16="25", B17="30", B18="40")
    assert games_in(rows) == [(None, {"Ann": 246}), (None, {"Ann": 395})]


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Zoë\n261,250\n246,395",
        "Game,Ann,Zoë,Winner,Margin\n1,261,250,Ann,11\n2,246,395,Zoë,149\nTotal,507,645\nAverage,253.5,322.5",
        "Game,Player,Score\n1,Ann,261\n1,Zoë,250\n2,Ann,246\n2,Zoë,395",
        "Player,Game 1,Game 2,Total\nAnn,261,246,507\nZoë,250,395,645",
        "Ann,Bo,Zoë\n261,,250\n246,-,395",
    ],
)
def test_other_shapes_of_totals(text):
    assert games_in(text.encode()) == UNDATED


@pytest.mark.parametrize(
    ("cell", "text", "code", "says"),
    [
        ("H2", "12", "impossible_points", "Fives cannot hold 12"),
        ("H2", "lots", "bad_points", "as points in Fives"),
        ("H2", "15.5", "bad_points", "as points in Fives"),
        ("H2", "", "empty_box", "Fives is empty"),
        ("T2", "262", "wrong_total", "adds up to 261"),
        ("K2", "99", "wrong_total", "adds up to 100"),
        ("J2", "0", "wrong_total", "the bonus is 35"),
        ("R2", "100", "impossible_bonus", "needs 50"),
        ("C2", "", "no_name", "name"),
    ],
)
def test_a_problem_is_reported_at_its_cell_and_can_be_settled_there(cell, text, code, says):
    rows = changed(CARDS, **{cell: text})
    reading = read(rows)
    (problem,) = reading.problems
    where = f"Row 2, column {cell[0]}" + " (Ann)" * (cell[0] > "C")
    assert (problem.where, problem.cell, problem.code) == (where, cell, code)
    assert says in problem.message
    assert (len(reading.games), reading.troubled) == (1, 1)
    assert games_in(rows, cells={cell: CARDS[1][ord(cell[0]) - ord("A")]}) == DATED


def test_problems_settled_for_the_whole_file():
    wrong = as_xlsx(March=changed(CARDS, T2="262"))
    assert read(wrong).problems[0].where == 'Sheet "March", row 2, column T (Ann)'
    assert games_in(wrong, cells={"March!T2": "261"}) == games_in(wrong, totals="boxes") == DATED
    ann = read(wrong, totals="written").games[0].players[0]
    assert (ann.total, ann.points) == (262, None)
    assert games_in(changed(CARDS, Q2=""), blanks_are_zero=True) == DATED


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "no_games"),
        (b"Item,Price\nMilk,2", "no_games"),
        (b"PK\x03\x04 cut off", "bad_file"),
        (b"\xd0\xcf\x11\xe0\x00\x00 an old workbook", "bad_file"),
        (b'Ann,Bo\n"261,250\n246,395\n200,100', "bad_file"),
        (b'{"format": "fivedice", "version": 2}', "bad_file"),
        (b'{"format": ', "bad_file"),
    ],
)
def test_a_file_that_cannot_be_read(content, code):
    with refused(code):
        read(content)


def test_a_large_file_or_workbook_is_refused_unread():
    with refused("file_too_large", "20 MB"):
        read(b"1" * (LARGEST_FILE + 1))
    with zipfile.ZipFile(
        bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(201 << 20))
    with refused("file_too_large", "60 MB"):
        read(bomb.getvalue())


DAYS = "2025-03-14,261,250{}\n2025-03-15,246,395{}"


@pytest.mark.parametrize(
    "text",
    [
        "Date,Ann,Zoë,Notes\n2025-03-14,261,250\nEaster,away,away,none\n2025-03-15,246,395",
        "Date,Ann,Zoë,Ann total,Zoë total\n" + DAYS.format(",261,250", ",507,645"),
        "Date,Ann,Zoë,Both,Gap\n" + DAYS.format(",511,11", ",641,149"),
        "Date,Ann,Zoë\n" + DAYS.format("", "\nHighest,261,395\nAverages,253,322"),
        "Date,Ann,Zoë\n" + DAYS.format("", "\n,507,645"),
        "Date,Ann,Zoë,,Date,Ann,Zoë\n2025-03-14,261,250,,2025-03-15,246,395",
        "Date,Winner,Score,Loser,Score\n2025-03-14,Ann,261,Zoë,250\n2025-03-15,Zoë,395,Ann,246",
        ",14/03/2025,15/03/2025\nAnn,261,246\nZoë,250,395\nTop score,261,395",
    ],
)
def test_what_stands_around_totals_is_no_game(text):
    assert games_in(text.encode()) == DATED


def test_what_stands_around_cards_does_not_split_or_misdate_them():
    assert games_in(changed(CARDS, A1="#", A3="2", A4="3", A5="4")) == DATED
    timed = changed(CARDS, B2="2025-03-14 20:01:10", B3="2025-03-14 20:03:40")
    assert games_in(without(timed, 0)) == DATED
    heading, *cards = without(CARDS, 0, 1)
    divided = [heading, ["Game 1 - 14 March 2025"], *cards[:2], ["Game 2, 15 Mar 25"], *cards[2:]]
    assert games_in(divided) == DATED
    own = {name: without([CARDS[0], CARDS[n]], 0, 1, 2) for n, name in enumerate(FIRST, 1)}
    assert games_in(as_xlsx(**own), odd={"split": "keep"}) == [
        (None, {"Ann": 261}),
        (None, {"Zoë": 250}),
    ]


def test_what_stands_around_a_grid_is_no_name():
    boxes = GRID[3:]
    rows = [
        *(GRID[2], ["Colour", "", "red", "blue"], *boxes, ["Played 14 March 2025"]),
        *(["Result", "", "lost", "won"], *boxes, ["Played 15 March 2025"]),
    ]
    assert games_in(rows) == [(day, SECOND) for day, _ in DATED]
    assert games_in(changed(GRID, C3="Ann G1", D3="Ann G2")) == [
        (None, {"Ann": t}) for t in (246, 395)
    ]
    twice = [
        *GRID[:-1],
        ["Bonus for extra Yahtzees", "", "", "x"],
        ["TOTAL POINTS SCORED", "", "246", "495"],
    ]
    assert games_in(twice)[0][1]["Zoë"] == 495


@pytest.mark.parametrize(
    "content",
    [
        b"Date,Ann,Bo\n2025-03-14,261,\n2025-03-15,246,301?",
        b"Date,Ann\n2142-03-14,261",
        b"Date,Ann,Bo\n2025-03-14,261,250\nHoliday,Cornwall",
        as_csv(changed(GRID, A1="Dice on 31/02/2024")),
        as_xlsx(Scores=[["Ann", "Bo"], ["=100+110", "190"], ["200", "210"]]),
    ],
    ids=["queried", "future", "remark", "no such day", "unsolved formula"],
)
def test_what_cannot_be_read_is_reported(content):
    assert read(content).troubled == 1
