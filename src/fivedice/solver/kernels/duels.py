"""The kernel that plays two-player games in which a bot watches its rival's card.

Each move is chosen as `Solver.rank` and `Odds.advise` choose it, ties included.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivedice.rules.dice import ROLLS_PER_TURN
from fivedice.solver.kernels.compiling import kernel, step
from fivedice.solver.kernels.layout import Layout
from fivedice.solver.kernels.policy import fill, pay_for
from fivedice.solver.kernels.spreading import Shelf, span_of
from fivedice.solver.kernels.throwing import throw
from fivedice.solver.lattice import FIRST_ROLL, Links, Values
from fivedice.solver.payoffs import BARRED, Integers, Parts, Payoffs, Table
from fivedice.solver.precision import CHANCE_SCALE, EXACT_TIE, POINTS_TIE, ROUNDED_TIE

# Every worth is kept for both aims, side by side.
_AVERAGE, _CHANCE = 0, 1
_AIMS = 2


class Bots(NamedTuple):
    """By bot."""

    later_turns: Values
    rerolls: Values
    to_win: NDArray[np.bool_]


class Desk(NamedTuple):
    """One thread's work space."""

    cards: Integers  # By bot: row, subtotal and total.
    shares: NDArray[np.int32]  # By own total: twice the share of the win, in parts.
    endings: Values  # By Yahtzee bonus or none, box, points and aim.
    keeps: Values  # By rolls left, keep and aim.
    options: Values  # By option and aim.
    moves: Integers  # By option: a keep, or FIRST_ROLL plus a box.


@kernel
def play_duels(
    totals: NDArray[np.int16],
    first_game: int,
    key: np.uint64,
    bots: Bots,
    table: Table,
    spreads: Parts,
    shelf: Shelf,
    rules: Payoffs,
    layout: Layout,
    links: Links,
    desk: Desk,
) -> None:
    """`totals` is by game and bot. In each pair of games the bots swap seats, and so dice."""
    rounds = rules.points.shape[1]
    for number in range(len(totals)):
        game = first_game + number
        for bot in range(2):
            desk.cards[bot, 0] = desk.cards[bot, 1] = desk.cards[bot, 2] = 0
        for turn in range(2 * rounds):
            bot = (game + turn) % 2
            _value_endings(bots, bot, table, spreads, shelf, rules, layout, desk)
            _value_keeps(desk.cards[bot, 0], rules, links, desk)
            first_throw = ((game ^ bot) * rounds + turn // 2) * ROLLS_PER_TURN
            exact = turn == 2 * rounds - 1  # Only then has the rival finished.
            _play_turn(
                key, first_throw, bots.rerolls[bot], exact, desk.cards[bot], rules, links, desk
            )
        for bot in range(2):
            totals[number, bot] = desk.cards[bot, 2]


@step
def _value_endings(
    bots: Bots,
    bot: int,
    table: Table,
    spreads: Parts,
    shelf: Shelf,
    rules: Payoffs,
    layout: Layout,
    desk: Desk,
) -> None:
    own, rival = desk.cards[bot], desk.cards[1 - bot]
    row, subtotal = own[0], own[1]
    if bots.to_win[bot]:
        final, below = spreads[span_of(shelf, rules, rival[0], rival[1])], 0
        for total in range(len(desk.shares)):
            equal = final[total - rival[2]] if 0 <= total - rival[2] < len(final) else 0
            desk.shares[total] = 2 * below + equal
            below += equal
    for outcome, box in enumerate(layout.outcome_boxes):
        if row >> box & 1:
            continue
        points = int(layout.outcome_points[outcome])
        next_row, raised, gain = fill(rules, row, subtotal, box, points)
        later = bots.later_turns[bot] * (np.float64(table[next_row, raised]) + (gain - points))
        parts = spreads[span_of(shelf, rules, next_row, raised)]
        for bonuses in range(2 if row & rules.bonus_row else 1):
            bonus, won = bonuses * rules.yahtzee_bonus, np.int32(0)
            shares = desk.shares[own[2] + gain + bonus :]
            for at in range(len(parts) if bots.to_win[bot] else 0):
                won += np.int32(parts[at]) * shares[at]
            desk.endings[bonuses, box, points, _AVERAGE] = points + later + bonus
            desk.endings[bonuses, box, points, _CHANCE] = won / (2 * CHANCE_SCALE * CHANCE_SCALE)


@step
def _value_keeps(row: int, rules: Payoffs, links: Links, desk: Desk) -> None:
    last, first = desk.keeps[1], desk.keeps[2]
    for roll in range(len(rules.points)):
        line, bonus = pay_for(rules, row, roll)
        paid = rules.pay[line]
        average = chance = -np.inf
        for box, points in enumerate(paid):
            if not row >> box & 1 and points != BARRED:
                average = max(average, desk.endings[int(bonus > 0), box, points, _AVERAGE])
                chance = max(chance, desk.endings[int(bonus > 0), box, points, _CHANCE])
        last[FIRST_ROLL + roll, _AVERAGE], last[FIRST_ROLL + roll, _CHANCE] = average, chance
    _average(links, last)
    for keep in range(len(last)):
        for aim in range(_AIMS):
            best = last[keep, aim]
            for at in range(links.one_fewer.starts[keep], links.one_fewer.starts[keep + 1]):
                best = max(best, first[links.one_fewer.items[at], aim])
            first[keep, aim] = best
    _average(links, first)


@step
def _average(links: Links, keeps: Values) -> None:
    for keep in range(FIRST_ROLL - 1, -1, -1):
        for aim in range(_AIMS):
            total = 0.0
            for more in links.one_more[keep]:
                total += keeps[more, aim]
            keeps[keep, aim] = total / 6


@step
def _play_turn(
    key: np.uint64,
    first_throw: int,
    rerolls: float,
    exact: bool,
    card: Integers,
    rules: Payoffs,
    links: Links,
    desk: Desk,
) -> None:
    move = 0
    for number in range(ROLLS_PER_TURN):
        roll, rolls_left = (
            throw(key, first_throw + number, links, move),
            ROLLS_PER_TURN - 1 - number,
        )
        line, bonus = pay_for(rules, card[0], roll)
        paid = rules.pay[line]
        count = 0
        for box, points in enumerate(paid):
            if not card[0] >> box & 1 and points != BARRED:
                count = _offer(
                    desk, count, FIRST_ROLL + box, desk.endings[int(bonus > 0), box, points], 1.0
                )
        for at in range(
            links.within.starts[roll], links.within.starts[roll + 1] if rolls_left else 0
        ):
            keep = links.within.items[at]
            count = _offer(desk, count, keep, desk.keeps[rolls_left, keep], rerolls)
        move = _choose(desk, count, exact)
        if move >= FIRST_ROLL:
            box = move - FIRST_ROLL
            card[0], card[1], gain = fill(rules, card[0], card[1], box, paid[box])
            card[2] += gain + bonus
            return


@step
def _offer(desk: Desk, count: int, move: int, worths: Values, weight: float) -> int:
    desk.moves[count] = move
    desk.options[count, _AVERAGE] = weight * worths[_AVERAGE]
    desk.options[count, _CHANCE] = worths[_CHANCE]
    return count + 1


@step
def _choose(desk: Desk, count: int, exact: bool) -> int:
    """The first of those with the best average, among those with the best chance."""
    options, chance, average = desk.options, 0.0, -np.inf
    for option in range(count):
        chance = max(chance, options[option, _CHANCE])
    for option in range(count):
        if options[option, _CHANCE] < (chance * (1 - EXACT_TIE) if exact else chance - ROUNDED_TIE):
            options[option, _AVERAGE] = -np.inf
        average = max(average, options[option, _AVERAGE])
    option = 0
    while options[option, _AVERAGE] < average - POINTS_TIE:
        option += 1
    return int(desk.moves[option])
