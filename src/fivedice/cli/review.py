"""`fivedice review`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING

from fivedice.cli.options import GameArgument, JsonOption
from fivedice.cli.progress import load_solver
from fivedice.cli.saved import open_game
from fivedice.rules import RuleSet
from fivedice.rules.dice import write_dice

if TYPE_CHECKING:
    from fivedice.coach import PlayerReview


def review(game: GameArgument, as_json: JsonOption = False) -> None:
    """Split each total of a finished game into par, luck and points lost."""
    from fivedice.coach import reviews
    from fivedice.coach.report import review_report

    with open_game(game) as (host, game_id):
        played = host.load(game_id).game
    reviews.check_reviewable(played)
    players = reviews.review(load_solver(played.rules), played)
    if as_json:
        print(json.dumps(asdict(review_report(players))))
        return
    for player in players:
        _print_turns(player, played.rules)
    _print_splits(players)


def _print_turns(player: "PlayerReview", rules: RuleSet) -> None:
    print(player.name)
    for number, turn in enumerate(player.turns, 1):
        entry = f"{turn.entry.points} in {rules.box(turn.entry.box).name}"
        print(f"{number:>3}  {entry:<22}total {turn.total:>3}, heading for {turn.expected:.0f}")
        for decision in turn.decisions:
            luck = "" if decision.luck is None else f"luck {decision.luck:+5.1f}"
            print(
                f"       {write_dice(decision.position.dice, ' ')}  {luck:<12}"
                f"{decision.words_for(decision.played):<28}{decision.grade}"
                + (f", lost {decision.cost:.1f}" if decision.faulted else "")
            )
            if decision.faulted:
                print(f"{'':<18}Better: {decision.reason}")
    print()


def _print_splits(players: list["PlayerReview"]) -> None:
    width = max(len(player.name) for player in players)
    for player in players:
        start = f"{player.name:<{width}}  {player.total:>4}"
        if player.luck is None or player.lost is None:
            print(f"{start}, against a par of {player.par:.1f}. {player.missing}")
            continue
        unplayed = f" - {player.unplayed:.1f} unplayed" if player.unplayed else ""
        luck = f"{'-' if player.luck < 0 else '+'} {abs(player.luck):5.1f} luck"
        print(f"{start} = {player.par:.1f} par {luck} - {player.lost:5.1f} lost{unplayed}")
