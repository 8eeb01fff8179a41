"""Random games, written in random layouts, come back as those games or as a question."""

import random
from collections import Counter
from datetime import date, timedelta
from itertools import accumulate, product

import pytest

from tests.support.sheets import as_csv, as_xlsx, random_card, read, ways_to

PLAIN_NAMES = ["Ann", "Bob", "Zoë", "Grandma Jo", "Søren", "Åsa", "Mo"]
AWKWARD_NAMES = ["Max", "Min", "Win", "Chance", "May", "Total"]
SUMMARIES = {
    "Total": sum,
    "Total so far": sum,
    "Summe": sum,
    "Average": lambda figures: round(sum(figures) / len(figures)),
    "Ave": lambda figures: round(sum(figures) / len(figures), 1),
    "High score": max,
    "Max": max,
    "Lowest": min,
    "Yhteensä": sum,
    "": sum,
}
CARDS = [random_card(random.Random(seed)) for seed in range(400)]


class Evenings:
    """Games as a date, a number and each player's card. Everyone plays every game."""

    def __init__(self, chance, awkward):
        self.chance = chance
        self.names = chance.sample(PLAIN_NAMES + AWKWARD_NAMES * awkward, chance.randint(2, 4))
        self.each, self.dated = chance.randint(1, 3), chance.random() < 0.7
        self.date_once, self.gaps = chance.random() < 0.3, chance.random() < 0.3
        spelling = chance.choice(["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%y", "%d %b %Y"])
        days = [date(2025, 3, 14) + timedelta(7 * n) for n in range(chance.randint(1, 3))]
        self.spelled = {day.isoformat(): day.strftime(spelling) for day in days}
        self.games = [
            (day if self.dated else None, {name: chance.choice(CARDS) for name in self.names})
            for day in self.spelled
            for _ in range(self.each)
        ]
        self.summaries = chance.sample(
            [*SUMMARIES][: None if awkward else 6], chance.choice([0, 0, 1, 2])
        )

    def keys(self, number, first=True):
        """The cells that say which game a row is of."""
        day = self.spelled.get(self.games[number][0])
        if self.date_once and (number % self.each or not first):
            day = ""
        return [day] if self.dated else [number + 1]

    @property
    def key_heading(self):
        return self.chance.choice(["Date", "Datum"] if self.dated else ["Game", "Partie"])

    def summed(self, lines):
        return [[SUMMARIES[s](line) for line in lines] for s in self.summaries if lines[0][1:]]

    def columns(self):
        return [[cards[name].total for _, cards in self.games] for name in self.names]

    def footers(self, margin=0):
        rows = zip(self.summaries, self.summed(self.columns()), strict=False)
        return [[]] * self.gaps + [[label, *[""] * margin, *row] for label, row in rows]


def players_across(e):
    rows = [
        [*e.keys(n), *(c.total for c in cards.values())] for n, (_, cards) in enumerate(e.games)
    ]
    return [[e.key_heading, *e.names], *rows, *e.footers()]


def players_across_with_the_winner(e):
    rows = [
        [
            *e.keys(n),
            max(cards, key=lambda name: cards[name].total),
            *(c.total for c in cards.values()),
        ]
        for n, (_, cards) in enumerate(e.games)
    ]
    return [[e.key_heading, "Winner", *e.names], *rows, *e.footers(margin=1)]


def games_across(e):
    titles = [e.spelled.get(day) or f"Round {n}" for n, (day, _) in enumerate(e.games, 1)]
    sums = e.summed(e.columns())
    rows = [
        [name, *own, *(s[n] for s in sums)]
        for n, (name, own) in enumerate(zip(e.names, e.columns(), strict=True))
    ]
    return [[e.chance.choice(["Player", "Name", ""]), *titles, *e.summaries[: len(sums)]], *rows]


def evenings_across(e):
    rows = [[e.key_heading, "Name", *(f"Game {n + 1}" for n in range(e.each)), "Total"]]
    for first in range(0, len(e.games), e.each):
        for seat, name in enumerate(e.names):
            own = [cards[name].total for _, cards in e.games[first : first + e.each]]
            rows.append([*e.keys(first, not seat), name, *own, sum(own)])
        rows += [[]] * e.gaps
    return rows


def a_list(e, headings, cells_of):
    rows = [[e.key_heading, e.chance.choice(["Player", "Username", "Spieler"]), *headings]]
    for number, (_, cards) in enumerate(e.games):
        for seat, (name, card) in enumerate(cards.items()):
            rows += [[*e.keys(number, not seat), name, *cells] for cells in cells_of(card)]
        rows += [[]] * e.gaps
    return rows


def row_per_total(e):
    rows = a_list(e, [e.chance.choice(["Score", "Final score", "Punkte"])], lambda c: [[c.total]])
    totals = [total for column in e.columns() for total in column]
    return rows + [[label, "", SUMMARIES[label](totals)] for label in e.summaries]


def lines_of(card):
    boxes = [[box.name, card.boxes[box.id]] for box in card.rules.boxes]
    upper = [["Total", card.upper_subtotal], ["Bonus", card.upper_bonus]]
    return [*boxes[:6], *upper, *boxes[6:], ["Total", card.total]]


def row_per_card(e):
    headings = [label for label, _ in lines_of(CARDS[0])]
    return a_list(e, headings, lambda card: [[points for _, points in lines_of(card)]])


def row_per_box(e):
    return a_list(e, ["Category", "Score"], lambda card: [*map(list, card.boxes.items())])


def paper_grids(e):
    rows = []
    for number, (day, cards) in enumerate(e.games):
        order = e.chance.sample(e.names, len(e.names))
        lines = zip(*(lines_of(cards[name]) for name in order), strict=True)
        rows += [[e.spelled.get(day) or f"Game {number + 1}"], ["", *order]]
        rows += [[line[0][0], *(points for _, points in line)] for line in lines] + [[]] * e.gaps
    return rows


def names_over_games(e):
    columns = [(name, n, game) for name in e.names for n, game in enumerate(e.games)]
    lines = zip(*(lines_of(cards[name]) for name, _, (_, cards) in columns), strict=True)
    return [
        ["", *("" if n else name for name, n, _ in columns)],
        ["", *(f"Game {n + 1}" for _, n, _ in columns)],
        *[["", *(e.spelled.get(day) for _, _, (day, _) in columns)]] * e.dated,
        *([line[0][0], *(points for _, points in line)] for line in lines),
    ]


def pairs(e):
    headings = [f"{word} {n + 1}" for n in range(len(e.names)) for word in ("Player", "Score")]
    rows = [
        [*e.keys(n), *(cell for name, card in cards.items() for cell in (name, card.total))]
        for n, (_, cards) in enumerate(e.games)
    ]
    return [[e.key_heading, *headings], *rows]


LAYOUTS = [
    *(players_across, players_across_with_the_winner, games_across, evenings_across, pairs),
    *(row_per_total, row_per_card, row_per_box, paper_grids, names_over_games),
]


def outcome(layout, seed, awkward):
    chance = random.Random(f"{layout.__name__}{seed}")
    evenings = Evenings(chance, awkward)
    rows = [[chance.choice(["Yahtzee", "Our scores"])], []] * (chance.random() < 0.3) + layout(
        evenings
    )
    is_workbook = chance.random() < 0.1
    found = read(as_xlsx(Sheet1=rows) if is_workbook else as_csv(rows, chance.choice(",;\t")))
    if found.problems:
        return "asked", found.problems[0], rows
    got = Counter((g.day, frozenset((p.name, p.total) for p in g.players)) for g in found.games)
    played = Counter(
        (day, frozenset((name, card.total) for name, card in cards.items()))
        for day, cards in evenings.games
    )
    return "read" if got == played else "misread", got, rows


@pytest.mark.parametrize("layout", LAYOUTS)
def test_awkward_names_and_summaries_are_read_rightly_or_asked_about(layout):
    outcomes = [outcome(layout, seed, awkward=True) for seed in range(120)]
    assert [each for each in outcomes if each[0] == "misread"] == []
    assert sum(verdict == "read" for verdict, *_ in outcomes) > 50


@pytest.mark.parametrize("layout", LAYOUTS)
def test_ordinary_sheets_need_no_question(layout):
    outcomes = [outcome(layout, seed, awkward=False) for seed in range(60)]
    assert [each for each in outcomes if each[0] != "read"] == []


# What a family adds. Each takes the evenings and their rows, and gives the sheets of a workbook.


def sums_with_a_slip(e, rows):
    sums = [sum(column) for column in e.columns()]
    sums[e.chance.randrange(len(sums))] += e.chance.choice([-100, -10, -1, 0, 9, 10])
    return {"Games": [*rows, ["", *sums]]}


def a_tab_of_totals(e, rows):
    return {"Games": rows, "Overall": [e.names, [sum(column) for column in e.columns()]]}


def margins(e, rows):
    heading, *lines = rows
    margins = ([*line, max(line[1:]) - min(line[1:])] for line in lines)
    return {"Games": [[*heading, e.chance.choice(["Spread", "By", "Vorsprung"])], *margins]}


def running_totals(e, rows):
    totals = zip(*map(accumulate, e.columns()), strict=True)
    return {
        "Games": [rows[0], *([row[0], *own] for row, own in zip(rows[1:], totals, strict=True))]
    }


def a_running_total_beside(e, rows):
    totals = [f"{e.names[0][:3]}’s tally", *accumulate(e.columns()[0])]
    return {"Games": [[*row, total] for row, total in zip(rows, totals, strict=True)]}


def a_copied_tab(_e, rows):
    return {"Games": rows, "Kopie": rows}


def remarks(e, rows):
    rows = [*rows]
    rows.insert(e.chance.choice(range(2, len(rows))), ["Grandma baked a cake!"])
    return {"Games": [*rows, ["What a night that was, and it snowed."]]}


def a_misspelt_name(e, rows):
    name = max(e.names, key=len)
    places = [(row, n) for row in rows for n, cell in enumerate(row) if cell == name]
    row, column = e.chance.choice(places)
    row[column] = name[:-1] + "q" if len(name) < 5 else name[:2] + name[3:]
    return {"Games": rows}


@pytest.mark.parametrize(
    ("layout", "addition"),
    [
        *product([players_across], [sums_with_a_slip, margins, running_totals]),
        (players_across, a_running_total_beside),
        *product([players_across, row_per_total, pairs, row_per_card], [a_tab_of_totals, remarks]),
        *product(LAYOUTS, [a_copied_tab]),
        *product([row_per_total, pairs, row_per_card, row_per_box, paper_grids], [a_misspelt_name]),
    ],
)
def test_what_a_family_adds_gives_the_right_games_or_a_question_that_leads_there(layout, addition):
    for seed in range(12):
        e = Evenings(random.Random(f"{addition.__name__}{seed}"), awkward=False)
        while len(e.games) < 4:
            e = Evenings(e.chance, awkward=False)
        e.summaries, e.gaps = [], e.gaps and layout is not players_across
        sheets = addition(e, layout(e))
        content = as_xlsx(**sheets) if len(sheets) > 1 else as_csv(sheets["Games"])
        games = [(day, {name: c.total for name, c in cards.items()}) for day, cards in e.games]
        assert ways_to(games, content, most=2) is not None, (sheets, read(content).problems)


def test_long_clean_sheets_need_no_question():
    for seed in range(40):
        chance = random.Random(seed)
        names = PLAIN_NAMES[: 1 + seed % 4]
        rows = [
            [n + 1, *(max(80, round(chance.gauss(230, 50))) for _ in names)] for n in range(300)
        ]
        assert read([["Game", *names], *rows]).problems == []
