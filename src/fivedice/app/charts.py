"""What the pages' charts show. `static/js/shared/charts.js` draws them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, NotRequired, TypedDict

from fivedice.histogram import BIN_WIDTH
from fivedice.records.figures.progress import Progress
from fivedice.rules.levels import LEVELS
from fivedice.rules.pad.dice import write_dice
from fivedice.rules.text.messages import Message

if TYPE_CHECKING:
    from fivedice.coach import PlayerReview

Point = tuple[float, float]

_BIG_ROLL = 10.0
_MOST_MARKS = 5
_SHORTEST_WINDOW = 5
_MOST_POINTS = 120
_ROUND, _SCORE = Message("Round"), Message("Score")


class Line(TypedDict):
    name: str
    points: list[Point]
    chosen: bool


class Mark(TypedDict):
    at: Point
    kind: str
    words: str
    link: str


class LineChart(TypedDict):
    across: str
    lines: list[Line]
    marks: NotRequired[list[Mark]]
    levels: NotRequired[list[tuple[float, str]]]


class BarChart(TypedDict):
    """A bar is where it starts, and its height."""

    across: str
    bars: list[Point]
    width: int


def race_chart(players: list[PlayerReview], seat: int) -> LineChart:
    paths = [[(0.0, 0.0), *enumerate((t.total for t in p.turns), 1)] for p in players]
    return {"across": _ROUND, "lines": _lines(players, seat, paths)}


def win_chart(
    players: list[PlayerReview], seat: int, moments: list[tuple[float, dict[int, float]]]
) -> LineChart:
    lines = [
        Line(name=players[n].name, points=[(at, 100 * c[n]) for at, c in moments], chosen=n == seat)
        for n in moments[0][1]
    ]
    return {"across": _ROUND, "lines": lines}


def expected_chart(players: list[PlayerReview], seat: int, costly: float) -> LineChart:
    """The chosen player's line follows each roll and decision, and the others only each turn."""
    paths: list[list[Point]] = [
        [(0, p.par), *enumerate((t.expected for t in p.turns), 1)] for p in players
    ]
    player = players[seat]
    rolls: list[tuple[float, Mark]] = []
    mistakes: list[tuple[float, Mark]] = []
    for done, turn in enumerate(player.turns):
        link = f"#round-{done + 1}"
        for landed, decided, decision in zip(
            *_moments(done, len(turn.decisions)), turn.decisions, strict=True
        ):
            after = (decided, decision.expected - decision.cost)
            if decision.luck is not None:
                paths[seat] += [(landed, decision.expected), after]
                dice = write_dice(decision.position.dice, " ")
                words = Message(
                    "Round %(round)s: %(dice)s, %(luck)+.1f luck",
                    round=done + 1,
                    dice=dice,
                    luck=decision.luck,
                )
                kind = "lucky" if decision.luck > 0 else "unlucky"
                mark = Mark(at=(landed, decision.expected), kind=kind, words=words, link=link)
                rolls.append((abs(decision.luck), mark))
            if decision.gamble:
                continue
            words = Message(
                "Round %(round)s: %(move)s lost %(cost).1f",
                round=done + 1,
                move=decision.words_for(decision.played),
                cost=decision.cost,
            )
            mistakes.append((decision.cost, Mark(at=after, kind="mistake", words=words, link=link)))
    paths[seat].sort()
    return {
        "across": _ROUND,
        "lines": _lines(players, seat, paths),
        "marks": [*_largest(rolls, _BIG_ROLL), *_largest(mistakes, costly)],
        "levels": [(player.par, Message("par"))],
    }


def _moments(done: int, decisions: int) -> tuple[list[float], list[float]]:
    """Where in its round each roll lands, and where it is decided on."""
    moments = [done + step / (2 * decisions) for step in range(1, 2 * decisions + 1)]
    return moments[::2], moments[1::2]


def _largest(marks: list[tuple[float, Mark]], least: float) -> Iterator[Mark]:
    ranked = sorted(marks, key=lambda pair: -pair[0])[:_MOST_MARKS]
    return (mark for size, mark in ranked if size >= least)


def _lines(players: list[PlayerReview], seat: int, paths: list[list[Point]]) -> list[Line]:
    return [
        Line(name=player.name, points=path, chosen=number == seat)
        for number, (player, path) in enumerate(zip(players, paths, strict=True))
    ]


def trend_chart(totals: list[int]) -> LineChart:
    return _over_time(totals, max(_SHORTEST_WINDOW, len(totals) // 20), _SCORE)


def progress_chart(progress: Progress, bots: dict[str, int]) -> LineChart:
    """The bots' levels are drawn up to the first one that is weaker than the player has been."""
    # Translators: in a chart, the line that has each single game.
    chart = _over_time(progress.lost, progress.recent, Message("Each game"))
    highest = max(lost for line in chart["lines"] for _, lost in line["points"])
    reach = min((lost for lost in bots.values() if lost >= highest), default=highest)
    levels = [(lost, LEVELS[level].name) for level, lost in bots.items() if lost <= reach]
    return {**chart, "levels": [*levels]}


def _over_time(figures: Sequence[float], window: int, name: str) -> LineChart:
    """A running average. Few games are also shown singly, under this name."""
    sums = [0, *accumulate(figures)]
    step = -(-len(figures) // _MOST_POINTS)
    ends = range(len(figures), 0, -step)[::-1]
    averages: list[Point] = [
        (n, (sums[n] - sums[max(0, n - window)]) / min(n, window)) for n in ends
    ]
    lines = [Line(name=Message("Last %(games)s", games=window), points=averages, chosen=True)]
    if step == 1:
        lines.append(Line(name=name, points=[*enumerate(figures, 1)], chosen=False))
    return {
        "across": Message("Game, with the average of the last %(games)s", games=window),
        "lines": lines,
    }


def histogram_chart(histogram: dict[int, int]) -> BarChart:
    return {"across": _SCORE, "bars": [*histogram.items()], "width": BIN_WIDTH}
