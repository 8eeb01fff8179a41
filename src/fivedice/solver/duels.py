"""Two-player games in bulk, where a bot watches its rival's card and plays to win.

Each move is chosen as `Solver.rank`, `Odds.advise` and `habitual_move` choose it, ties included.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivedice.rules.levels import Foresight
from fivedice.rules.pad.dice import ROLLS_PER_TURN
from fivedice.solver.advice import Solver
from fivedice.solver.distributions import Distributions
from fivedice.solver.habits import HabitTables, habit_tables
from fivedice.solver.kernels.compiling import compile_for, inlined, kernel
from fivedice.solver.kernels.dice import key_for, throw
from fivedice.solver.kernels.habitual import habitual_turn
from fivedice.solver.kernels.layout import Index, Layout, layout_of, slice_of
from fivedice.solver.kernels.policy import closed_boxes, fill, points_line
from fivedice.solver.lattice import Links, Values, lattice_of
from fivedice.solver.payoffs import BARRED, Chances, Integers, Payoffs, Table, payoffs_of
from fivedice.solver.precision import CHANCE_SCALE, EXACT_TIE, POINTS_TIE, ROUNDED_TIE
from fivedice.solver.states import slots_of
from fivedice.solver.table_file import Progress
from fivedice.solver.threads import core_count, thread_pool

# Each value is kept for two aims, side by side: the average, and the chance of winning.
_AVERAGE, _CHANCE = 0, 1
_AIMS = 2
_GAMES_PER_CHUNK = 250


class Bots(NamedTuple):
    """Each bot's `Foresight`, as arrays."""

    later_turns: Values
    to_win: NDArray[np.bool_]
    by_habit: NDArray[np.bool_]
    habits: tuple[HabitTables, ...]


class DuelWorkspace(NamedTuple):
    """One thread's scratch arrays."""

    cards: Integers  # By bot: row, subtotal and total.
    shares: NDArray[np.int32]  # By own total: the share of the win, out of 2 * CHANCE_SCALE.
    endings: Values  # By ending and aim.
    keeps: Values  # By rolls left, keep and aim.
    options: Values  # By option and aim.
    moves: Integers  # By option: a keep, or the first roll's number plus a box.


class Duels:
    """Making one is slow: it unpacks the whole table of distributions, and compiles."""

    def __init__(self, solver: Solver, chances: Distributions, bots: Sequence[Foresight]) -> None:
        self._rules = rules = solver.rules
        rows = [chances.row(row) for row in range(len(solver.table))]
        sizes = np.array([row.size for row in rows])
        lengths = np.array([row.shape[1] for row in rows])
        index = Index(sizes.cumsum() - sizes, lengths, slots_of(rules))
        columns = Bots(
            np.array([bot.later_turns for bot in bots]),
            np.array([bot.to_win for bot in bots]),
            np.array([bot.habits is not None for bot in bots]),
            tuple(habit_tables(rules, bot.habits) for bot in bots),
        )
        tables = (solver.table, np.concatenate(rows, axis=None), index)
        self._shared = (
            columns,
            *tables,
            payoffs_of(rules),
            layout_of(rules),
            lattice_of(rules.dice).links,
        )
        no_games = np.zeros((0, 2), np.int16)
        compile_for(_play_duels, no_games, 0, key_for(0), *self._shared, self._workspace())

    def play(self, games: int, seed: int, progress: Progress | None = None) -> NDArray[np.int16]:
        """The totals, by game and bot. The first bot starts the even games."""
        totals = np.zeros((games, 2), np.int16)

        def play_chunk(first: int) -> int:
            chunk = totals[first : first + _GAMES_PER_CHUNK]
            _play_duels(chunk, first, key_for(seed), *self._shared, self._workspace())
            return first + len(chunk)

        with thread_pool(core_count()) as pool:
            for played in pool.map(play_chunk, range(0, games, _GAMES_PER_CHUNK)):
                if progress:
                    progress(played / games)
        return totals

    def _workspace(self) -> DuelWorkspace:
        rules, keeps = self._rules, len(lattice_of(self._rules.dice).keeps)
        return DuelWorkspace(
            cards=np.zeros((2, 3), np.int64),
            shares=np.zeros(2 * rules.highest_total, np.int32),
            endings=np.zeros((*payoffs_of(rules).endings_shape, 2)),
            keeps=np.zeros((ROLLS_PER_TURN, keeps, 2)),
            options=np.zeros((keeps, 2)),
            moves=np.zeros(keeps, np.int64),
        )


@kernel
def _play_duels(
    totals: NDArray[np.int16],
    first_game: int,
    key: np.uint64,
    bots: Bots,
    table: Table,
    chances: Chances,
    index: Index,
    rules: Payoffs,
    layout: Layout,
    links: Links,
    work: DuelWorkspace,
) -> None:
    """`totals` is by game and bot. In each pair of games the bots swap seats, and so dice."""
    rounds = rules.points.shape[1]
    for number in range(len(totals)):
        game = first_game + number
        for bot in range(2):
            work.cards[bot, 0] = work.cards[bot, 1] = work.cards[bot, 2] = 0
        for turn in range(2 * rounds):
            bot = (game + turn) % 2
            card = work.cards[bot]
            first_throw = ((game ^ bot) * rounds + turn // 2) * ROLLS_PER_TURN
            if bots.by_habit[bot]:
                habits = bots.habits[bot]
                box, points, bonus = habitual_turn(key, first_throw, habits, rules, links, card[0])
                card[0], card[1], gain = fill(rules, card[0], card[1], box, points)
                card[2] += gain + bonus
                continue
            _value_endings(bots, bot, table, chances, index, rules, layout, work)
            _value_keeps(card[0], rules, links, work)
            exact = turn == 2 * rounds - 1  # Only then has the rival finished.
            _play_turn(key, first_throw, exact, card, rules, links, work)
        for bot in range(2):
            totals[number, bot] = work.cards[bot, 2]


@inlined
def _value_endings(
    bots: Bots,
    bot: int,
    table: Table,
    chances: Chances,
    index: Index,
    rules: Payoffs,
    layout: Layout,
    work: DuelWorkspace,
) -> None:
    own, rival = work.cards[bot], work.cards[1 - bot]
    row, subtotal = own[0], own[1]
    if bots.to_win[bot]:
        final, below = chances[slice_of(index, rules, rival[0], rival[1])], 0
        for total in range(len(work.shares)):
            equal = final[total - rival[2]] if 0 <= total - rival[2] < len(final) else 0
            work.shares[total] = 2 * below + equal
            below += equal
    for outcome, box in enumerate(layout.outcome_boxes):
        if closed_boxes(rules, row) >> box & 1:
            continue
        points = int(layout.outcome_points[outcome])
        new_row, new_subtotal, gain = fill(rules, row, subtotal, box, points)
        later = bots.later_turns[bot] * np.float64(table[new_row, new_subtotal])
        to_come = chances[slice_of(index, rules, new_row, new_subtotal)]
        for bonuses in range(2 if row & rules.bonus_bit else 1):
            bonus, won = bonuses * rules.yahtzee_bonus, np.int32(0)
            shares = work.shares[own[2] + gain + bonus :]
            for at in range(len(to_come) if bots.to_win[bot] else 0):
                won += np.int32(to_come[at]) * shares[at]
            work.endings[bonuses, box, points, _AVERAGE] = points + later + bonus
            work.endings[bonuses, box, points, _CHANCE] = won / (2 * CHANCE_SCALE * CHANCE_SCALE)


@inlined
def _value_keeps(row: int, rules: Payoffs, links: Links, work: DuelWorkspace) -> None:
    last, first = work.keeps[1], work.keeps[2]
    for roll in range(len(rules.points)):
        line, bonus = points_line(rules, row, roll)
        paid = rules.all_points[line]
        average = chance = -np.inf
        for box, points in enumerate(paid):
            if not closed_boxes(rules, row) >> box & 1 and points != BARRED:
                average = max(average, work.endings[int(bonus > 0), box, points, _AVERAGE])
                chance = max(chance, work.endings[int(bonus > 0), box, points, _CHANCE])
        last[links.first_roll + roll, _AVERAGE], last[links.first_roll + roll, _CHANCE] = (
            average,
            chance,
        )
    _average(links, last)
    for keep in range(len(last)):
        for aim in range(_AIMS):
            best = last[keep, aim]
            for at in range(links.one_fewer.starts[keep], links.one_fewer.starts[keep + 1]):
                best = max(best, first[links.one_fewer.items[at], aim])
            first[keep, aim] = best
    _average(links, first)


@inlined
def _average(links: Links, keeps: Values) -> None:
    for keep in range(links.first_roll - 1, -1, -1):
        for aim in range(_AIMS):
            total = 0.0
            for more in links.one_more[keep]:
                total += keeps[more, aim]
            keeps[keep, aim] = total / 6


@inlined
def _play_turn(
    key: np.uint64,
    first_throw: int,
    exact: bool,
    card: Integers,
    rules: Payoffs,
    links: Links,
    work: DuelWorkspace,
) -> None:
    move = 0
    for number in range(ROLLS_PER_TURN):
        roll = throw(key, first_throw + number, links, move)
        rolls_left = ROLLS_PER_TURN - 1 - number
        line, bonus = points_line(rules, card[0], roll)
        paid = rules.all_points[line]
        count = 0
        for box, points in enumerate(paid):
            if not closed_boxes(rules, card[0]) >> box & 1 and points != BARRED:
                ending = work.endings[int(bonus > 0), box, points]
                count = _add_option(work, count, links.first_roll + box, ending)
        starts = links.within.starts
        for at in range(starts[roll], starts[roll + 1] if rolls_left else 0):
            keep = links.within.items[at]
            count = _add_option(work, count, keep, work.keeps[rolls_left, keep])
        move = _choose(work, count, exact)
        if move >= links.first_roll:
            box = move - links.first_roll
            card[0], card[1], gain = fill(rules, card[0], card[1], box, paid[box])
            card[2] += gain + bonus
            return


@inlined
def _add_option(work: DuelWorkspace, count: int, move: int, values: Values) -> int:
    work.moves[count] = move
    work.options[count, _AVERAGE] = values[_AVERAGE]
    work.options[count, _CHANCE] = values[_CHANCE]
    return count + 1


@inlined
def _choose(work: DuelWorkspace, count: int, exact: bool) -> int:
    """Of the moves with the best chance, the first with the best average."""
    options, chance, average = work.options, 0.0, -np.inf
    for option in range(count):
        chance = max(chance, options[option, _CHANCE])
    for option in range(count):
        if options[option, _CHANCE] < (chance * (1 - EXACT_TIE) if exact else chance - ROUNDED_TIE):
            options[option, _AVERAGE] = -np.inf
        average = max(average, options[option, _AVERAGE])
    option = 0
    while options[option, _AVERAGE] < average - POINTS_TIE:
        option += 1
    return int(work.moves[option])
