"""The solver beside its peer, `yatzy-solver`, in one run on the same cores.

Run it with `make bench` on an otherwise idle machine. The two take turns, so that a slow spell
hits both, and each figure is the median of the rounds.
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import product
from statistics import median

import yatzy_solver

from fivedice import Card
from fivedice.bots import LEVELS, Bot
from fivedice.bots.turns import play_turn
from fivedice.rules import RULE_SETS, rule_set
from fivedice.rules.pad.dice import FACES
from fivedice.solver import Solver
from fivedice.solver.simulate import simulate
from fivedice.solver.solve import solve
from fivedice.solver.threads import core_count

RULES = RULE_SETS["yahtzee-free-joker"]  # The peer's "american".
ROUNDS = 5
GAMES = 1_000_000
PEER_GAMES = 20_000
POSITIONS = 2000


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def side_by_side(ours: Callable[[], object], peers: Callable[[], object]) -> tuple[float, float]:
    ours()  # Compiles.
    rounds = [(seconds(ours), seconds(peers)) for _ in range(ROUNDS)]
    return median(own for own, _ in rounds), median(peer for _, peer in rounds)


def whole_processes() -> None:
    with tempfile.TemporaryDirectory() as cache:

        def advise() -> None:
            command = [sys.executable, "-m", "fivedice", "advise", "22245", "--rolls-left", "2"]
            environment = {**os.environ, "FIVEDICE_CACHE": cache}
            subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)

        first = seconds(advise)
        later = median(seconds(advise) for _ in range(ROUNDS))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    megabytes = peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6
    print(f"First advice   {first:.1f} s, compiling and solving in {megabytes:.0f} MB")
    print(f"Later advice   {later:.2f} s")


def against_the_peer() -> None:
    variant = yatzy_solver.Variant("american")
    own, peer = side_by_side(lambda: solve(RULES), lambda: yatzy_solver.Solver.build(variant))
    print(f"Full solve     {own:.3f} s, peer {peer:.2f} s: {peer / own:.0f} times as fast")

    ours, theirs, card = (
        Solver(RULES, solve(RULES)),
        yatzy_solver.Solver.build(variant),
        Card(RULES),
    )
    own, peer = side_by_side(
        lambda: simulate(ours, GAMES, 1), lambda: theirs.simulate(PEER_GAMES, 1)
    )
    own, peer = GAMES / own, PEER_GAMES / peer
    print(f"Games a second {own:,.0f}, peer {peer:,.0f}: {own / peer:.0f} times as many")

    # An empty card with two rolls left has the most options, so it is the slowest position.
    chance = random.Random(1)
    rolls = [sorted(chance.choices(range(1, 7), k=5)) for _ in range(POSITIONS)]
    texts = [f"dice {' '.join(map(str, dice))} | rolls 2 | upper 0 | filled -" for dice in rolls]

    def on_new_cards() -> None:
        for dice in rolls:
            Solver(RULES, ours.table).advise(card, dice, 2)  # A new solver has seen no card.

    def on_a_card_seen() -> None:
        for dice in rolls:
            ours.advise(card, dice, 2)

    for name, ask in (("a card seen", on_a_card_seen), ("a new card", on_new_cards)):
        own, peer = side_by_side(ask, lambda: [len(theirs.option_values(text)) for text in texts])
        own, peer = 1000 * own / POSITIONS, 1000 * peer / POSITIONS
        print(f"All options    {own:.3f} ms on {name}, peer {peer:.3f} ms: {own / peer:.1f} times")
    gap = max(
        abs(ours.advise(card, dice, 2)[0].expected - max(v for _, v in theirs.option_values(text)))
        for dice, text in zip(rolls, texts, strict=True)
    )
    print(f"Largest gap between the two solvers' best values: {gap:.6f}")


def maxi_yatzy() -> None:
    maxi = rule_set("maxi-yatzy:upper_bonus=50,upper_target=75")
    own, usual = side_by_side(lambda: solve(maxi), lambda: solve(RULES))
    print(f"Maxi Yatzy     {own:.1f} s, Yahtzee {usual:.3f} s: {own / usual:.0f} Yahtzee solves")


def rules_of_thumb() -> None:
    chance = random.Random(1)
    for rules, level in product(("maxi-yatzy", "triple-yahtzee"), ("beginner", "casual")):
        bot, totals = Bot(level), []
        for _ in range(1000):
            card = Card(rule_set(rules))
            while not card.full:
                card, _ = play_turn(card, bot.choose, lambda _, n: chance.choices(FACES, k=n))
            totals.append(card.total)
        print(f"{rules}, {level}: averages {sum(totals) / len(totals):.0f}")


def bots() -> None:
    solver = Solver.load("yahtzee")
    for level in (level for level in LEVELS.values() if not level.foresight.to_win):
        totals = simulate(solver, GAMES, 1, level.foresight).totals
        print(f"{level.name:<15}averages {totals.mean():.1f}, deviation {totals.std():.1f}")


if __name__ == "__main__":
    print(f"{core_count()} cores, Python {sys.version.split()[0]}")
    whole_processes()
    against_the_peer()
    maxi_yatzy()
    bots()
    rules_of_thumb()
