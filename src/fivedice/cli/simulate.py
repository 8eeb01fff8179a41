"""`fivedice simulate`."""

import json
import secrets
import time
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from fivedice.cli.options import LEVEL_HELP, JsonOption, RulesOption
from fivedice.cli.progress import load_solver, load_spreads, progress_bar
from fivedice.rules import RuleSet
from fivedice.rules.rulesets import rule_set

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from fivedice.bots.levels import Level

MOST_GAMES = 100_000_000


def simulate(
    games: Annotated[
        int, typer.Option(min=1, max=MOST_GAMES, metavar="N", help="How many to play.")
    ],
    bot: Annotated[str, typer.Option(metavar="LEVEL", help=LEVEL_HELP)] = "perfect",
    against: Annotated[str | None, typer.Option(metavar="LEVEL", help="A rival.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeats the same dice.")] = None,
    rules: RulesOption = "yahtzee",
    as_json: JsonOption = False,
) -> None:
    """Have a bot play many games."""
    from fivedice.bots.levels import level_named
    from fivedice.bots.matches import games_to_deal, win_rate

    levels = [level_named(name) for name in (bot, against) if name is not None]
    seed = secrets.randbelow(10**9) if seed is None else seed
    totals, seconds = _play(rule_set(rules), levels, games_to_deal(games), seed)
    own = totals[:games, 0]
    mean, stdev = float(own.mean()), float(own.std(ddof=min(1, games - 1)))
    rate = win_rate(totals, games) if against else None
    if as_json:
        report = {"games": games, "seed": seed, "mean": mean, "stdev": stdev, "seconds": seconds}
        print(json.dumps(report | (asdict(rate) if rate else {})))
        return
    print(f"Games  {games:,} by {bot}, seed {seed}, in {seconds:.2f} s")
    print(f"Mean   {mean:.2f} (standard error {stdev / games**0.5:.2f}, deviation {stdev:.2f})")
    if rate:
        wins = f"{100 * rate.win:.2f} ± {100 * rate.margin:.2f} %"
        print(f"Wins   {wins} against {against}, with ties as half")


def _play(
    rules: RuleSet, levels: list["Level"], games: int, seed: int
) -> tuple["NDArray[np.int16]", float]:
    """The totals by game and bot, and the seconds that play took, without tables and compiling."""
    from fivedice.bots.matches import paired
    from fivedice.solver.duels import Duels
    from fivedice.solver.simulate import simulate as alone

    solver, sights = load_solver(rules), [level.sight for level in levels]
    watching = len(sights) > 1 and any(sight.to_win for sight in sights)
    spreads = load_spreads(rules) if watching else None
    with progress_bar("Playing") as progress:
        progress(0)
        duels = Duels(solver, spreads, sights) if spreads else None
        if duels is None:
            alone(solver, 0, seed)
        started = time.perf_counter()
        if duels:
            totals = duels.play(games, seed, progress)
        else:
            own, *theirs = (
                alone(solver, games, seed, sight, progress=progress).totals for sight in sights
            )
            totals = paired(own, *theirs) if theirs else own[:, None]
        return totals, time.perf_counter() - started
