"""A bot's report: how it scores, where, and what its decisions cost."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fivedice.bots.built_in import Bot
from fivedice.bots.grading import Grades, grade
from fivedice.bots.matches import games_to_deal, paired, win_rate
from fivedice.bots.strategy import load_strategy
from fivedice.histogram import histogram
from fivedice.rules import Card, NotationError
from fivedice.rules.levels import LEVELS, level_named
from fivedice.rules.text.words import one_of, quoted
from fivedice.solver import Odds, Solver
from fivedice.solver.best_play import BestPlay
from fivedice.solver.distributions import Distributions
from fivedice.solver.table_file import Progress

# The built-in levels play in compiled kernels, which do not grade. So a sample is played again.
_GAMES_GRADED = 50


def report_on(
    names: Sequence[str],
    solver: Solver,
    distributions: Callable[[], Distributions],
    games: int,
    seed: int,
    progress: Progress,
) -> dict[str, Any]:
    """`names` are the bot and any rival: levels, or "module:name". docs/bots.md has the fields."""
    for name in names:
        if name not in LEVELS and ":" not in name:
            raise NotationError(
                "unknown_bot",
                f"There is no bot level {quoted(name)}. Use {one_of(LEVELS)}, or name your own as "
                "module:Class.",
            )
    odds, rules = Odds(solver, distributions), solver.rules
    bots = [load_strategy(name) if ":" in name else Bot(name, solver, odds) for name in names]
    against = bots[1] if len(bots) > 1 else None
    dealt = games_to_deal(games) if against else games
    if any(":" in name for name in names):
        if against and any(name in LEVELS and LEVELS[name].foresight.to_win for name in names):
            distributions()  # Load it now, so that it is not timed.
        started = time.perf_counter()
        grades = grade(bots[0], dealt, seed, rules, against=against, progress=progress)
        totals, boxes, seconds = grades.totals, grades.boxes, time.perf_counter() - started
    else:
        totals, counted, seconds = _in_kernels(names, solver, distributions, dealt, seed, progress)
        grades = grade(bots[0], min(games, _GAMES_GRADED), seed, rules, against=against)
        boxes = counted or grades.boxes

    own, best_play = totals[:games, 0], BestPlay.load(solver)
    return {
        "games": games,
        "seed": seed,
        "seconds": seconds,
        "mean": float(own.mean()),
        "stdev": _deviation(own),
        "mean_error": _deviation(own) / games**0.5,
        **(asdict(win_rate(totals, games)) if against else {}),
        "histogram": histogram(enumerate(np.bincount(own).tolist())),
        "boxes": {
            box.id: {"average": boxes[box.id], "best_play": best_play.average(box)}
            for box in rules.boxes
        },
        "par": solver.expected(Card(rules)),
        **_grading(grades),
    }


def _deviation(figures: NDArray[Any]) -> float:
    return float(figures.std(ddof=min(1, len(figures) - 1)))


def _grading(grades: Grades) -> dict[str, Any]:
    graded = len(grades.lost_by_game)
    losses = [
        {"position": str(s.position), "played": str(s.played), "best": str(s.best), "cost": s.cost}
        for s in grades.costliest
    ]
    error = _deviation(grades.lost_by_game) / graded**0.5
    return {"graded": graded, "lost": grades.lost, "lost_error": error, "costliest": losses}


def _in_kernels(
    levels: Sequence[str],
    solver: Solver,
    distributions: Callable[[], Distributions],
    games: int,
    seed: int,
    progress: Progress,
) -> tuple[NDArray[np.int16], dict[str, float] | None, float]:
    """The totals by game and bot, any box averages, and the seconds that play alone took."""
    from fivedice.solver.duels import Duels
    from fivedice.solver.simulate import simulate

    foresights = [level_named(level).foresight for level in levels]
    if len(foresights) > 1 and any(foresight.to_win for foresight in foresights):
        duels = Duels(solver, distributions(), foresights)
        started = time.perf_counter()
        return duels.play(games, seed, progress), None, time.perf_counter() - started
    for foresight in foresights:
        simulate(solver, 0, seed, foresight)  # Compile now, so that it is not timed.
    started = time.perf_counter()
    own, *theirs = (simulate(solver, games, seed, foresight, progress) for foresight in foresights)
    totals = paired(own.totals, theirs[0].totals) if theirs else own.totals[:, None]
    averages = (own.tally @ np.arange(own.tally.shape[1]) / games).tolist()
    boxes = dict(zip((box.id for box in solver.rules.boxes), averages, strict=True))
    return totals, boxes, time.perf_counter() - started
