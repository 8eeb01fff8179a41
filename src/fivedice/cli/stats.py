"""`fivedice stats`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from fivedice.cli.bars import print_histogram
from fivedice.cli.options import (
    FromOption,
    JsonOption,
    NoBotsOption,
    NoHintsOption,
    OnlyRulesOption,
    ToOption,
)
from fivedice.cli.progress import progress_bar, terminal_tables
from fivedice.cli.saved import open_app
from fivedice.rules import RuleSet
from fivedice.rules.mistakes import MISTAKES
from fivedice.rules.pad.catalogue import rule_set
from fivedice.rules.text.messages import Joined
from fivedice.rules.text.words import counted, one_of

if TYPE_CHECKING:
    from fivedice.records.figures.house_records import HouseRecord
    from fivedice.records.figures.statistics import Profile, Summary

_TREND_STEPS = 8


def stats(
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="One player in full.")] = None,
    since: FromOption = None,
    until: ToOption = None,
    rules: OnlyRulesOption = None,
    no_bots: NoBotsOption = False,
    no_hints: NoHintsOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show everyone's figures and the house records, or one player's statistics."""
    from fivedice.app.book.figures import Selection
    from fivedice.records.figures.statistics import Profile

    selection = Selection(name, since, until, rules, not no_bots, not no_hints)
    with open_app() as app:
        with progress_bar("Reviewing games") as progress:
            app.records.review_games_now(progress)
        found = app.records.statistics(selection)
        records = [] if name else app.records.house_records(selection)[0]
    if as_json:
        print(json.dumps(asdict(found) | ({} if name else {"records": [*map(asdict, records)]})))
        return
    if not found.players:
        print("No finished games match. Play one, or bring old ones in with: fivedice import FILE")
        return
    _print_table(found.players, rule_set(found.rules))
    if isinstance(player := found.players[0], Profile):
        _print_profile(player, rule_set(found.rules))
    _print_records(records)
    others = [other for other in found.rule_sets if other != found.rules]
    print(
        f"\nUnder the {found.rules} rules." + (f" See --rules {one_of(others)}." if others else "")
    )


def _print_table(players: list["Summary"], rules: RuleSet) -> None:
    def shown(figure: float | None, form: str) -> str:
        return "-" if figure is None else format(figure, form)

    width = max(len("Player"), *(len(player.name) for player in players))
    bonus_head = ["Bonus"] if rules.upper_bonus else []
    # Where nobody has played both ways, these would only repeat the average.
    both_ways = any(None not in (p.table_average, p.solo_average) for p in players)
    heads = ["Games", "Wins", "Average", "Best", *bonus_head, rules.game, "Luck", "Lost"]
    heads += ["Table", "Solo"] if both_ways else []
    print(f"{'Player':<{width}}" + "".join(f" {head:>7}" for head in heads))
    for p in players:
        bonus = [shown(p.bonus_rate, ".0%")] if rules.upper_bonus else []
        rates = (*bonus, shown(p.yahtzee_rate, ".0%"))
        split = (shown(p.luck, "+.1f"), shown(p.lost, ".1f"))
        apart = (shown(p.table_average, ".1f"), shown(p.solo_average, ".1f")) if both_ways else ()
        figures = (p.games, p.wins, f"{p.average:.1f}", p.best, *rates, *split, *apart)
        print(f"{p.name:<{width}}" + "".join(f"{figure:>8}" for figure in figures))


def _print_profile(player: "Profile", rules: RuleSet) -> None:
    from fivedice.histogram import BIN_WIDTH

    if player.boxes:
        best_play = terminal_tables().best_play.get(rules)
        print(f"\n{'Box':<16}{'Average':>8}{'Best play':>11}")
        for box in rules.boxes:
            print(f"{box.name:<16}{player.boxes[box.id]:>8.1f}{best_play.average(box):>11.1f}")
    print("\nScores")
    print_histogram([*player.histogram.items()], BIN_WIDTH, player.games)
    size = -(-player.games // _TREND_STEPS)
    runs = [player.totals[first : first + size] for first in range(0, player.games, size)]
    trend = "  ".join(f"{sum(run) / len(run):.0f}" for run in runs)
    print(f"\nTrend, {counted(size, 'game')} a step: {trend}")
    if progress := player.progress:
        recent = f"Points lost without hints, in the last {counted(progress.recent, 'game')}:"
        change = f"The play has got {progress.trend}." if progress.trend else None
        print(Joined([recent, f"{progress.average:.1f} a game.", progress.level_in_words, change]))
        for kind, points in progress.mistakes.items():
            print(f"  {MISTAKES[kind].name:<30}{points:>6.1f}")
    for rival in player.rivals:
        tally = f"{rival.wins} won, {rival.losses} lost, {rival.ties} tied"
        print(f"Against {rival.name}: {tally}. {rival.verdict}")


def _print_records(records: list["HouseRecord"]) -> None:
    print(end="\n" if records else "")
    for record in records:
        first = record.feats[0]
        print(
            f"{record.title:<26}{first.value:>7g}  {first.name}"
            + (f", {first.date}" if first.date else "")
        )
