"""`fivedice simulate`."""

import json
import secrets
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from fivedice.cli.bars import print_histogram
from fivedice.cli.options import LEVEL_HELP, JsonOption, RulesOption
from fivedice.cli.progress import progress_bar, terminal_tables
from fivedice.rules import RuleSet
from fivedice.rules.pad.catalogue import rule_set

MOST_GAMES = 100_000_000
_RARE = 0.0005


def simulate(
    games: Annotated[
        int, typer.Option(min=1, max=MOST_GAMES, metavar="N", help="How many to play.")
    ],
    bot: Annotated[
        str, typer.Option("--bot", metavar="BOT", help=f"Your own as module:Class, or {LEVEL_HELP}")
    ] = "perfect",
    against: Annotated[str | None, typer.Option(metavar="BOT", help="A rival.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeats the same dice.")] = None,
    rules: RulesOption = "yahtzee",
    as_json: JsonOption = False,
) -> None:
    """Have a bot play many games, and grade it."""
    from fivedice.bots.report import report_on

    chosen, names = rule_set(rules), [name for name in (bot, against) if name is not None]
    if any(":" in name for name in names):
        sys.path.insert(0, str(Path.cwd()))
    seed = secrets.randbelow(10**9) if seed is None else seed
    tables = terminal_tables()
    solver, distributions = tables.solver.get(chosen), partial(tables.distributions.get, chosen)
    # What a bot prints must not end up in the JSON.
    with progress_bar("Playing") as progress, redirect_stdout(sys.stderr):
        progress(0)
        report = report_on(names, solver, distributions, games, seed, progress)
    if as_json:
        print(json.dumps(report))
    else:
        _print_report(report, names, chosen)


def _print_report(report: dict[str, Any], names: list[str], rules: RuleSet) -> None:
    from fivedice.histogram import BIN_WIDTH

    games = report["games"]
    print(f"Games  {games:,} by {names[0]}, seed {report['seed']}, in {report['seconds']:.2f} s")
    print(
        "Mean   {mean:.2f} (standard error {mean_error:.2f}, deviation {stdev:.2f})".format(
            **report
        )
    )
    print(
        "Lost   {lost:.2f} a game (standard error {lost_error:.2f}, over {graded:,} games), "
        "against a par of {par:.2f}".format(**report)
    )
    if "win" in report:
        wins = f"{100 * report['win']:.2f} ± {100 * report['margin']:.2f} %"
        print(f"Wins   {wins} against {names[1]}, with ties as half")
    print()
    seen = [low for low, count in report["histogram"].items() if count >= _RARE * games]
    bins = [pair for pair in report["histogram"].items() if seen[0] <= pair[0] <= seen[-1]]
    print_histogram(bins, BIN_WIDTH, games)
    print(f"\n{'Box':<16}{'Average':>8}{'Best play':>11}")
    for box, figures in report["boxes"].items():
        print(f"{rules.box(box).name:<16}{figures['average']:>8.1f}{figures['best_play']:>11.1f}")
    if report["costliest"]:
        print("\nCostliest decisions")
    for loss in report["costliest"]:
        print("{cost:6.1f}  {played}, where best is {best}".format(**loss))
        print(f"        fivedice advise {loss['position']}")
