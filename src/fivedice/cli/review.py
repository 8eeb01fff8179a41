"""`fivedice review`."""

import json
from dataclasses import asdict
from textwrap import fill, indent
from typing import TYPE_CHECKING

from fivedice.cli.options import GameArgument, JsonOption
from fivedice.cli.saved import open_game
from fivedice.rules import RuleSet
from fivedice.rules.pad.dice import write_dice

if TYPE_CHECKING:
    from fivedice.coach import PlayerReview


def review(game: GameArgument, as_json: JsonOption = False) -> None:
    """Split each total of a finished game into par, luck and points lost."""
    from fivedice.app.coach.review_report import review_report
    from fivedice.coach.takeaways import takeaways

    with open_game(game) as (app, game_id):
        rules, players = app.play.load(game_id).game.rules, app.coaching.review(game_id)
    if as_json:
        print(json.dumps(asdict(review_report(players))))
        return
    for player, takeaway in zip(players, takeaways(players), strict=True):
        print(player.name)
        if takeaway:
            print(indent(fill(takeaway.words, 76), "  "))
        _print_turns(player, rules)
    _print_splits(players)


def _print_turns(player: "PlayerReview", rules: RuleSet) -> None:
    for number, turn in enumerate(player.turns, 1):
        bonus = f" + {turn.entry.yahtzee_bonus}" if turn.entry.yahtzee_bonus else ""
        entry = f"{turn.entry.points} in {rules.box(turn.entry.box).name}{bonus}"
        lucks = [decision.luck for decision in turn.decisions if decision.luck is not None]
        luck = f"  luck {sum(lucks):+5.1f}" if lucks else ""
        print(
            f"{number:>3}  {entry:<28}total {turn.total:>3}, heading for {turn.expected:.0f}{luck}"
        )
        for decision in (decision for decision in turn.decisions if decision.faulted):
            dice, played = (
                write_dice(decision.position.dice, " "),
                decision.words_for(decision.played),
            )
            print(f"       {dice}  {played}: {decision.grade}, lost {decision.cost:.1f}")
            print(indent(fill(decision.gamble or f"Better: {decision.reason}", 70), " " * 9))
    print()


def _print_splits(players: list["PlayerReview"]) -> None:
    width = max(len(player.name) for player in players)
    for player in players:
        start = f"{player.name:<{width}}  {player.total:>4}"
        unplayed = f" - {player.unplayed:.1f} unplayed" if player.unplayed else ""
        if player.luck is None or player.lost is None:
            ahead = player.total + player.unplayed - player.par
            print(f"{start} = {player.par:.1f} par {ahead:+.1f} luck and choices{unplayed}")
            print(indent(fill(player.missing or "", 76), "  "))
            continue
        luck = f"{'-' if player.luck < 0 else '+'} {abs(player.luck):5.1f} luck"
        print(f"{start} = {player.par:.1f} par {luck} - {player.lost:5.1f} lost{unplayed}")
