"""Each oddity becomes a question, and one answer settles all of its kind."""

from collections.abc import Callable
from dataclasses import replace

from fivedice.records.exchange.findings import Findings
from fivedice.records.exchange.settings import ODD_CHOICES, Answer, Settings
from fivedice.records.judging.lineups import split_games
from fivedice.records.judging.oddity import Oddity, ReadGame, likely_totals
from fivedice.records.judging.repeats import repeated_games
from fivedice.records.judging.worked_out import games_worked_out, players_worked_out, running_totals
from fivedice.rules import RULE_SETS, FivediceError
from fivedice.rules.text.messages import Message
from fivedice.steps import Steps
from fivedice.store.results import check_total


def _unlikely_totals(games: list[ReadGame]) -> Oddity | None:
    bare = [game for game in games if not game.has_boxes and not game.is_vouched_for]
    questions = {}
    for game in bare:
        rules = game.record.rule_set
        for player, cell in (
            each for each in game.seats if each[0].total not in likely_totals(rules)
        ):
            said = {"total": player.total, "game": rules.title}
            message = Message("%(total)s is a very unlikely total in %(game)s.", **said)
            questions[game] = cell.problem("odd_total", message)
    if 2 * len(questions) > len(bare):  # Then it may be another game altogether.
        totals = [player.total for game in bare[:100] for player in game.record.players]
        fitting = (r for r in RULE_SETS.values() if all(t in likely_totals(r) for t in totals))
        answers = Answer.each("rules", "", *(rules.id for rules in fitting if not rules.edition_of))
        questions = {game: replace(each, answers=answers) for game, each in questions.items()}
    return Oddity.to_drop(games, questions) if questions else None


# Each looks at the games as those before it have mended them.
_CHECKS: dict[str, Callable[[list[ReadGame]], Oddity | None]] = {
    "running": running_totals,
    "player": players_worked_out,
    "repeat": repeated_games,
    "summary": games_worked_out,
    "split": split_games,
    "total": _unlikely_totals,
}


def judge(games: list[ReadGame], settings: Settings, found: Findings) -> Steps[list[ReadGame]]:
    """Until a question is answered, the games are as its first answer would make them."""
    for kind, check in _CHECKS.items():
        yield 1
        answer = settings.odd.get(kind)
        if answer == "keep" or (kind == "split" and settings.game_ends == "card"):
            continue
        if not games or not (oddity := check(games)):
            continue
        mended = oddity.mended
        if not answer:
            answers = Answer.each("odd", kind, *ODD_CHOICES[kind])
            found.add_problems(
                [replace(each, answers=(*answers, *each.answers)) for each in oddity.questions]
            )
            mended = [game for game in games if game not in oddity.odd] if settings.skip else mended
            found.troubled += len(games) - len(mended) if settings.skip or kind != "split" else 0
        elif "drop" in ODD_CHOICES[kind]:
            found.dropped += len(games) - len(mended)
        games = mended
    return [game for game in games if _is_possible(game, found)]


def _is_possible(game: ReadGame, found: Findings) -> bool:
    for player, cell in game.seats if not game.has_boxes else ():
        try:
            check_total(player.total, game.record.rule_set)
        except FivediceError as error:
            found.add_trouble([cell.problem(error.code, error.message)])
            return False
    return True
