"""Building the table of distributions, a layer at a time, holding little more than one layer.

Here a state's distribution is its *tail*: for each number of points, the chance that more than that
is still to come. It is a mixture of its successors' tails, each shifted by the points that lead
there. A tail ends where it rounds to nothing, long before the highest possible score.
"""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from fivedice.rules import RuleSet
from fivedice.solver.kernels.compiling import compile_for, kernel, pasted
from fivedice.solver.kernels.endings import Flow, follow_turn, new_flow
from fivedice.solver.kernels.lanes import LANES
from fivedice.solver.kernels.layout import Index, Layout, Workspace, layout_of, new_workspace
from fivedice.solver.kernels.passes import value_keeps
from fivedice.solver.lattice import Links, lattice_of
from fivedice.solver.payoffs import Chances, Integers, Payoffs, Table, payoffs_of
from fivedice.solver.precision import TAIL_SCALE
from fivedice.solver.states import layers, slots_of
from fivedice.solver.table_file import Progress
from fivedice.solver.threads import core_count, thread_pool

# Larger chunks share more successors, and take more memory.
_ROWS_PER_CHUNK = 16


class Successors(NamedTuple):
    """The tails that some states need, end to end, and where each lies."""

    tails: Chances
    places: Index


def build_distributions(
    rules: RuleSet, table: Table, pack_row: Callable[[Chances], bytes], progress: Progress | None
) -> Iterator[tuple[int, bytes]]:
    """Each row of the table, as `pack_row` packs its tails by slot and points."""
    payoffs, layout, slots = payoffs_of(rules), layout_of(rules), slots_of(rules)
    shared = (table, payoffs, layout, lattice_of(rules.dice).links)
    subtotals = [np.array([rules.upper_target, *np.flatnonzero(row)]) for row in slots]
    exit_bits = set(layout.exit_bits.tolist())
    most_gained = payoffs.all_points.max() + rules.upper_bonus
    # By row, the tails that are still needed. A full card has none, since nothing is to come.
    later: dict[int, Chances] = {}

    def successors_of(rows: Integers) -> Successors:
        wanted = {row | bits for row in rows.tolist() for bits in exit_bits}
        found = {row: tails for row in wanted if (tails := later.get(row)) is not None}
        starts, lengths = np.zeros((2, len(table)), np.int64)
        starts[[*found]] = np.cumsum([0, *(tails.size for tails in found.values())])[:-1]
        lengths[[*found]] = [tails.shape[1] for tails in found.values()]
        joined = np.concatenate([np.zeros(0, np.uint16), *found.values()], axis=None)
        return Successors(joined, Index(starts, lengths, slots))

    def new_scratch(room: int) -> tuple[Workspace, Flow, Table]:
        return (
            new_workspace(rules),
            new_flow(layout, lattice_of(rules.dice).links),
            np.zeros(room, np.float32),
        )

    def build_chunk(rows: Integers) -> list[tuple[int, Chances, bytes]]:
        at_stake = [subtotals[row & payoffs.upper_boxes] for row in rows.tolist()]
        counts, successors = [*map(len, at_stake)], successors_of(rows)
        states = np.column_stack([rows.repeat(counts), np.concatenate(at_stake)])
        room = successors.places.lengths.max() + most_gained + rules.yahtzee_bonus + 1
        tails = np.empty((len(states), room), np.uint16)
        mix_states(tails, states, successors, *shared, *new_scratch(room))
        done = []
        for row, own in zip(rows.tolist(), np.split(tails, np.cumsum(counts)[:-1]), strict=True):
            length = np.count_nonzero(own.max(axis=0))
            done.append((row, own[:, :length].copy(), pack_row(own[:, : length + 1])))
        return done

    no_states = (np.zeros((0, 0), np.uint16), np.zeros((0, 2), np.int64))
    example = (*no_states, successors_of(np.zeros(1, np.int64)), *shared)
    mix_states = compile_for(_mix_states, *example, *new_scratch(0))

    def boxes_of(row: int) -> int:
        return row & ~payoffs.bonus_bit

    with thread_pool(core_count()) as pool:
        for layer, share_done in layers(rules):
            # In this order a row's successors all come after it, so those before it can go.
            rows, waiting = sorted(layer.tolist(), key=boxes_of), sorted(later, key=boxes_of)[::-1]
            built: dict[int, Chances] = {}
            chunks = np.array_split(rows, -(-len(rows) // _ROWS_PER_CHUNK))
            for row, tails, packed in chain.from_iterable(pool.map(build_chunk, chunks)):
                built[row] = tails
                while waiting and boxes_of(waiting[-1]) <= boxes_of(row):
                    del later[waiting.pop()]
                yield row, packed
            later = built
            if progress:
                progress(share_done)


@kernel
def _mix_states(
    tails: Chances,
    states: Integers,
    later: Successors,
    table: Table,
    rules: Payoffs,
    layout: Layout,
    links: Links,
    work: Workspace,
    flow: Flow,
    unrounded: Table,
) -> None:
    """Fill in a tail for each of these pairs of row and subtotal. `unrounded` starts as zeros."""
    for start in range(0, len(states), LANES):
        lanes = min(LANES, len(states) - start)
        for lane in range(lanes):
            work.rows[lane] = states[start + lane, 0]
            work.subtotals[lane] = states[start + lane, 1]
        value_keeps(table, rules, layout, links, work)
        follow_turn(rules, layout, links, work, flow)
        for lane in range(lanes):
            _mix(unrounded, later, rules, layout, work, flow, lane)
            for points in range(len(unrounded)):
                tails[np.uint64(start + lane), points] = unrounded[points] + np.float32(0.5)
                unrounded[points] = 0


@pasted
def _mix(
    tail: Table,
    later: Successors,
    rules: Payoffs,
    layout: Layout,
    work: Workspace,
    flow: Flow,
    lane: int,
) -> None:
    outcomes, subtotal = len(work.outcomes), work.subtotals[lane]
    for ending in range(2 * outcomes):
        chance = flow.chances[flow.endings + ending, lane]
        if chance:
            outcome = ending - outcomes if ending >= outcomes else ending
            way_out = layout.outcome_exits[outcome]
            row = work.rows[lane] | layout.exit_bits[way_out]
            reached = min(subtotal + layout.exit_gains[way_out], rules.upper_target)
            gain = np.int64(layout.outcome_points[outcome])
            gain += rules.upper_bonus if subtotal < reached == rules.upper_target else 0
            gain += rules.yahtzee_bonus if ending >= outcomes else 0

            length = later.places.lengths[row]
            slot = later.places.slots[row & rules.upper_boxes, reached]
            source, shifted = later.tails[later.places.starts[row] + slot * length :], tail[gain:]
            for points in range(gain):
                tail[points] += chance * np.float32(TAIL_SCALE)
            for points in range(length):
                shifted[points] += chance * np.float32(source[points])
