"""Games and players whose figures were worked out from other figures, and never played."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, groupby, pairwise
from operator import attrgetter
from statistics import fmean, median

from fivedice.records.judging.oddity import Oddity, ReadGame, likely_totals
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import all_of, quoted
from fivedice.store.results import player_key

# A sum by hand may be out by a carry, or by two digits that have changed places.
_SLIP, _SMALL_SLIP = 110, 10
_LINES_OF_A_FOOTER = 4
_FROM_THE_OTHERS: tuple[Callable[[Sequence[int]], float], ...] = (
    *(sum, fmean, max, min),
    lambda totals: max(totals) - min(totals),
)
_OF_A_TEAM = "team"
# What a summary may be of: everything, a table, a day, a month or a year.
_PERIODS: tuple[Callable[[ReadGame], object], ...] = (
    *(lambda _: None, attrgetter("table"), attrgetter("record.day")),
    *(lambda game: (game.record.day or "")[:7], lambda game: (game.record.day or "")[:4]),
)


def _tables(games: list[ReadGame]) -> Iterator[list[ReadGame]]:
    """Boxes that add up vouch for a total, so only bare totals are looked at."""
    bare = (game for game in games if not game.has_boxes)
    return ([*table] for _, table in groupby(bare, attrgetter("table")))


def running_totals(games: list[ReadGame]) -> Oddity | None:
    """Where everyone's figures only ever rise, each by a game's worth."""
    mended, questions = dict[ReadGame, ReadGame](), []
    for table in _tables(games):
        for stretches in (*_ways_to_split(table), *_ways_to_split(table[::-1])):
            chains = [chain for each in stretches for chain in _by_player(each).values()]
            if _keep_rising(
                chains, likely_totals(table[0].record.rule_set)[0] // 2, len(table[0].cells) == 1
            ):
                mended |= (pair for each in stretches for pair in _steps(each))
                message = Message("These figures only ever rise. Are they running totals?")
                questions.append(table[-1].cells[0].problem("unclear", message))
                break
    return Oddity(questions, {*mended}, [mended.get(g, g) for g in games]) if mended else None


def _ways_to_split(table: list[ReadGame]) -> Iterator[list[list[ReadGame]]]:
    """A running total may start afresh each evening."""
    yield [table]
    yield [[*evening] for _, evening in groupby(table, attrgetter("evening"))]


def _by_player(games: Iterable[ReadGame]) -> dict[str, list[int]]:
    totals = defaultdict(list)
    for game in games:
        for player, total in game.totals.items():
            totals[player].append(total)
    return totals


def _keep_rising(chains: Sequence[list[int]], by: int, of_one_player: bool) -> bool:
    """One rise is common enough in real games, and a large or a further one far less so."""
    evidence = count = 0
    for chain in chains:
        if any(0 < after - before < by or after < before for before, after in pairwise(chain)):
            return False
        rises = [after - before for before, after in pairwise(chain) if after - before >= 3 * by]
        evidence += max(0, 2 * sum(1 + (rise >= 6 * by) for rise in rises) - 1)
        count += len(rises)
    return evidence >= 5 and count >= 2 + of_one_player


def _steps(games: list[ReadGame]) -> Iterator[tuple[ReadGame, ReadGame]]:
    before: dict[str, int] = {}
    for game in games:
        seats = [
            (replace(player, total=player.total - before.get(player_key(player.name), 0)), cell)
            for player, cell in game.seats
        ]
        # Whoever sits a game out keeps their figure.
        yield game, game.with_seats([seat for seat in seats if seat[0].total] or seats)
        before |= game.totals


def players_worked_out(games: list[ReadGame]) -> Oddity | None:
    """Such as a column for the margin, or one for someone's total so far."""
    mended, questions = dict[ReadGame, ReadGame](), []
    for table in _tables(games):
        rest, names = table, []
        while odd := _player_worked_out(rest):
            names += [s for game in rest for s in game.seats if player_key(s[0].name) == odd][:1]
            rest = [_without(game, odd) for game in rest]
        if names:
            mended |= zip(table, rest, strict=True)
            message = Message(
                "The figures of %(names)s seem to be worked out from the others, and no scores.",
                names=all_of(quoted(player.name) for player, _ in names),
            )
            questions.append(names[0][1].problem("unclear", message))
    return Oddity(questions, {*mended}, [mended.get(g, g) for g in games]) if mended else None


def _without(game: ReadGame, key: str) -> ReadGame:
    seats = [seat for seat in game.seats if player_key(seat[0].name) != key]
    return game.with_seats(seats) if 0 < len(seats) < len(game.cells) else game


def _player_worked_out(table: list[ReadGame]) -> str | None:
    """If a is the sum of b and c, then b is a difference, so the least likely figures go."""
    sample = [game for game in table[:200] if len(game.cells) > 1 and not game.is_vouched_for]
    figures, likely = _by_player(sample), likely_totals(table[0].record.rule_set)
    fits = Counter[tuple[str, object]]()
    for totals in (game.totals for game in sample):
        for player, total in totals.items() if len(totals) > 2 else ():
            others = [other for name, other in totals.items() if name != player]
            fits.update((player, way) for way in _FROM_THE_OTHERS if abs(way(others) - total) < 1)
            is_a_team = len(others) > 2 and any(
                sum(two) == total for two in combinations(others, 2)
            )
            fits[player, _OF_A_TEAM] += is_a_team

    def is_odd(player: str) -> bool:
        own = figures[player]
        unlikely = sum(total not in likely for total in own)
        most_fits = max(fits[player, way] for way in (*_FROM_THE_OTHERS, _OF_A_TEAM))
        # In a single game, an average or a tie is too often chance.
        is_worked_out = most_fits >= 0.7 * len(own) and (most_fits > 1 or fits[player, sum] > 0)
        chains = (
            [chain for each in stretches for chain in [_by_player(each).get(player, [])]]
            for stretches in (*_ways_to_split(sample), *_ways_to_split(sample[::-1]))
        )
        is_rising = any(_keep_rising(each, likely[0] // 2, True) for each in chains)
        stands_still = 2 * sum(a == b for a, b in pairwise(own)) >= len(own) > 4
        is_a_record = any(own[0] in figures[other] for other in figures.keys() - {player})
        stands_still &= len({*own}) > 1 or is_a_record
        is_about_another = (
            player.partition(" ")[0] in figures.keys() - {player} and not player[-1].isdigit()
        )
        is_about_another &= len(own) > 2 and own[0] == figures.get(player.partition(" ")[0], own)[0]
        is_a_tally = is_rising or stands_still or is_about_another
        return is_worked_out or is_a_tally or unlikely > max(1, len(own) / 2)

    usual = (2 * likely[0] + likely[-1]) / 3
    odd = [player for player in [*figures][:50] if is_odd(player)]
    if len(odd) == len(figures) and not +fits:  # Then it is the totals, or the rules, that are odd.
        return None
    return max(odd, key=lambda player: _oddness(player, figures, fits, usual), default=None)


def _oddness(
    player: str, figures: dict[str, list[int]], fits: Counter[tuple[str, object]], usual: float
) -> tuple[int, float]:
    own = figures[player]
    is_best_or_worst = max(fits[player, max], fits[player, min]) == len(own)
    distance = abs(median(own) - usual)
    # Of two who tie in every game, the later one is the copy.
    return (-1, [*figures].index(player)) if is_best_or_worst else (0, distance)


class _Window:
    """Some games, as each player's sum, count, best and worst."""

    def __init__(self, games: Iterable[ReadGame] = ()) -> None:
        self._figures: dict[str, tuple[int, int, int, int]] = {}
        for game in games:
            self.add(game.totals)

    def add(self, totals: dict[str, int]) -> None:
        for player, total in totals.items():
            added, count, best, worst = self._figures.get(player, (0, 0, total, total))
            self._figures[player] = added + total, count + 1, max(best, total), min(worst, total)

    def summed_up_as(self, totals: dict[str, int]) -> str | None:
        if not totals.keys() <= self._figures.keys():
            return None
        pairs = [(total, *self._figures[player]) for player, total in totals.items()]
        if all(count < 2 for _, _, count, _, _ in pairs):
            return None
        slips = sorted(abs(total - added) for total, added, *_ in pairs)
        is_mostly_exact = slips[(len(slips) - 1) // 2] == 0 and slips[-1] <= _SLIP
        if is_mostly_exact or slips[-1] <= _SMALL_SLIP:
            return "sum"
        if all(best == worst for *_, best, worst in pairs):  # Equal games sum up nothing.
            return None
        ways = {
            "mean": all(abs(total - added / count) < 1 for total, added, count, _, _ in pairs),
            "best": all(total == best for total, _, _, best, _ in pairs),
            "worst": all(total == worst for total, *_, worst in pairs),
        }
        ways["about"] = all(
            abs(total - added / n) <= 2 * _SMALL_SLIP for total, added, n, *_ in pairs
        )
        return next((way for way, fits in ways.items() if fits), None)


def games_worked_out(games: list[ReadGame]) -> Oddity | None:
    """Such as an evening's sums, or a tab of averages."""
    message = Message("This may sum up other games, and not be one itself.")
    tables = [*_tables(games)]
    odd = [game for table in tables for way in (1, -1) for game in _summaries_in(table[::way])]
    short = [t for t in tables if len(t) <= 3 * _LINES_OF_A_FOOTER][-_LINES_OF_A_FOOTER * 5 :]
    for table in short if len({game.table for game in games}) > 1 else ():
        others = [game for game in games if game.table != table[0].table and game not in odd]
        windows = [
            _Window(each) for period in _PERIODS for _, each in groupby(others[:5000], period)
        ]
        fitting = [game for game in table if _sums_up_any(game, windows)]
        is_most = len(fitting) > max(1, len(table) / 2)
        odd += (game for game in fitting if is_most or not game.record.day)
    questions = {game: game.cells[0].problem("unclear", message) for game in odd}
    return Oddity.to_drop(games, questions) if odd else None


def _sums_up_any(game: ReadGame, windows: list[_Window]) -> bool:
    totals = game.totals
    ways = {window.summed_up_as(totals) for window in windows} - {None, "about"}
    is_high = min(totals.values()) > likely_totals(game.record.rule_set)[-1] * 2 // 3
    return bool(ways) and (len(totals) > 1 or is_high) and not game.is_vouched_for


def _summaries_in(table: list[ReadGame]) -> Iterator[ReadGame]:
    """A lone match may be chance, unless it is a sum for several players or at the very end."""
    everything, since_a_sum, evening, last = _Window(), _Window(), _Window(), table[0]
    doubtful, evenings, is_closed = defaultdict[str, list[ReadGame]](list), 1, False
    marked = sum(game.is_marked for game in table)
    for to_come, game in zip(range(len(table) - 1, -1, -1), table, strict=True):
        totals, is_at_the_end = game.totals, to_come < _LINES_OF_A_FOOTER
        ways = {window.summed_up_as(totals) for window in (evening, since_a_sum, everything)}
        # Among games that all have their number or date, one without may be any kind of average.
        stands_apart = is_at_the_end and not game.is_marked and marked >= max(4, len(table) - 3)
        way = "sum" if "sum" in ways else next(filter(None, ways - {"about"}), None)
        way = way or ("about" if stands_apart and "about" in ways else None)
        is_marked = game.is_marked or (game.record.day and game.record.day != last.record.day)
        # A game with a number or a date of its own is hardly an average, or a sum that is low.
        is_low = max(totals.values()) < likely_totals(game.record.rule_set)[-1] * 2 // 3
        if way and not game.is_vouched_for and not (is_marked and (way != "sum" or is_low)):
            is_sure = way == "sum" or is_at_the_end
            if len(totals) == 1:
                is_after_a_gap = game.evening != last.evening and not game.record.day
                is_sure = is_at_the_end and (way == "sum" or stands_apart or is_after_a_gap)
            if is_sure:
                yield game
                is_closed = True
                continue
            doubtful[way].append(game)
            if way == "sum":
                is_closed = True
                continue
        if is_closed:
            since_a_sum = _Window()
        if is_closed or game.evening != last.evening:
            evening, evenings = _Window(), evenings + 1
        for window in (everything, since_a_sum, evening):
            window.add(totals)
        last, is_closed = game, False
    for alike in doubtful.values():
        yield from alike if len(alike) > max(1, evenings / 2, len(table) / 20) else ()
