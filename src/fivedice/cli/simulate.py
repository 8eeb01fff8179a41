"""`fivedice simulate`."""

import json
import secrets
import time
from dataclasses import asdict
from typing import Annotated

import typer

from fivedice.cli.options import LEVEL_HELP, JsonOption, RulesOption
from fivedice.cli.progress import load_solver, progress_bar
from fivedice.rules.rulesets import rule_set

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
    solver = load_solver(rule_set(rules))
    from fivedice.solver import simulate as bulk

    seed = secrets.randbelow(10**9) if seed is None else seed
    totals, seconds = [], 0.0
    for level in levels:
        with progress_bar(f"{level.name} is playing") as progress:
            progress(0)
            bulk.simulate(solver, 0, seed)  # Compiles, off the clock.
            started = time.perf_counter()
            played = bulk.simulate(solver, games_to_deal(games), seed, level.sight, progress)
            totals.append(played.totals)
            seconds += time.perf_counter() - started

    own = totals[0][:games]
    mean, stdev = float(own.mean()), float(own.std(ddof=min(1, games - 1)))
    rate = win_rate(totals[0], totals[1], games) if against else None
    if as_json:
        report = {"games": games, "seed": seed, "mean": mean, "stdev": stdev, "seconds": seconds}
        print(json.dumps(report | (asdict(rate) if rate else {})))
        return
    print(f"Games  {games:,} by {bot}, seed {seed}, in {seconds:.2f} s")
    print(f"Mean   {mean:.2f} (standard error {stdev / games**0.5:.2f}, deviation {stdev:.2f})")
    if rate:
        wins = f"{100 * rate.win:.2f} ± {100 * rate.margin:.2f} %"
        print(f"Wins   {wins} against {against}, with ties as half")
