"""Each oddity becomes a question, and one answer settles all of its kind."""

from collections.abc import Callable
from dataclasses import replace

from fivedice.records.exchange.findings import Findings
from fivedice.records.exchange.settings import ODD_CHOICES, Answer, Settings
from fivedice.records.judging.lineups import split_games
from fivedice.records.judging.oddity import Oddity, ReadGame, likely_totals
from fivedice.records.judging.runs import UNLIKELY, expected_by_chance, runs_in
from fivedice.records.judging.worked_out import games_worked_out, players_worked_out, running_totals
from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message, Plural
from fivedice.steps import Steps
from fivedice.store.results import check_total, player_key

_FIGURES_IN_A_CARD = 6


def _repeats(games: list[ReadGame]) -> Oddity | None:
    """Two equal games may be chance, but hardly two equal runs of them."""
    keys = [
        hash(
            (
                g.record.day,
                frozenset((player_key(p.name), p.total, p.points) for p in g.record.players),
            )
        )
        for g in games
    ]
    questions, odd = [], set[ReadGame]()
    for start, first, length in runs_in(keys, keys):
        run = games[start : start + length]
        figures = sum(len(g.cells) * (_FIGURES_IN_A_CARD if g.has_boxes else 1) for g in run)
        tries = len(games) ** (1 if run[0].record.day else 2)
        is_a_copied_table = run[0].table != games[first].table and figures > 1
        if (figures > 2 or is_a_copied_table) and expected_by_chance(figures, tries) < UNLIKELY / 2:
            message = Plural(
                "This game is also at %(place)s.",
                "%(count)s games from here on are also at %(place)s.",
                length,
                place=games[first].cells[0].address,
            )
            if not any(game.is_vouched_for for game in run):
                questions.append(run[0].cells[0].problem("unclear", message))
                odd.update(run)
    return Oddity(questions, odd, [game for game in games if game not in odd]) if odd else None


def _unlikely_totals(games: list[ReadGame]) -> Oddity | None:
    questions = {}
    for game in (game for game in games if not game.has_boxes):
        rules = game.record.rule_set
        for player, cell in game.seats:
            if player.total not in likely_totals(rules) and player.total <= rules.highest_total:
                said = {"total": player.total, "game": rules.title}
                message = Message("%(total)s is a very unlikely total in %(game)s.", **said)
                questions[game] = cell.problem("odd_total", message)
    return Oddity.to_drop(games, questions) if questions else None


# Each looks at the games as those before it have mended them.
_CHECKS: dict[str, Callable[[list[ReadGame]], Oddity | None]] = {
    "running": running_totals,
    "player": players_worked_out,
    "repeat": _repeats,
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
            found.add_problems([replace(each, answers=answers) for each in oddity.questions])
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
