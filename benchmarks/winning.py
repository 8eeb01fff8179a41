"""The table of distributions, what is asked of it, and the champion against perfect play."""

import json
import os
import random
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.playing import moves_while
from fivedice import Card
from fivedice.coach.goals import advice_for
from fivedice.rules.position import Position
from fivedice.solver import Odds
from fivedice.solver.distributions import DISTRIBUTIONS_FILE
from tests.support.server import FIVEDICE, Server
from tests.support.sheets import random_card

GAMES = 100_000
QUESTIONS = 100
BUILDS = 3


def build(home: Path) -> tuple[float, float, str]:
    """The wait, the peak memory, and how moves fared. It needs a process with no other children."""
    with Server(home, FIVEDICE_CACHE=str(home)) as server, ThreadPoolExecutor(1) as pool:
        server.when_ready("/api/v1/puzzle")
        started = time.perf_counter()
        moves = moves_while(server, pool.submit(server.when_ready, "/api/v1/odds"))
        seconds = time.perf_counter() - started
    return seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6, moves


def first_win_chances() -> None:
    """Each time with an empty cache."""
    runs = []
    for _ in range(BUILDS):
        with tempfile.TemporaryDirectory() as home, ProcessPoolExecutor(1) as apart:
            runs.append(apart.submit(build, Path(home)).result())
    seconds, peak, moves = sorted(runs)[BUILDS // 2]
    print(f"First win chances in {seconds:.1f} s and {peak:.0f} MB. {moves}")


def timed(name: str, questions: Iterable[Callable[[], object]]) -> None:
    times = []
    for question in questions:
        started = time.perf_counter()
        question()
        times.append(1000 * (time.perf_counter() - started))
    del times[0]  # It may compile.
    print(f"{name:<28}median {median(times):.1f} ms, most {max(times):.1f} ms")


def ask() -> None:
    odds, chance, turns = Odds.load(), random.Random(1), range(QUESTIONS)

    def card(filled: int) -> Card:
        return Card(filled=tuple(chance.sample(random_card(chance).filled, filled)))

    def hint(own: Card, rivals: int, target: int | None) -> Callable[[], object]:
        dice = tuple(chance.choices(range(1, 7), k=5))
        at = Position(own, dice, 2, tuple(card(len(own.filled)) for _ in range(rivals)))
        return partial(advice_for, odds, at, target)

    tables = ([card(n % 13) for _ in range(10)] for n in turns)
    timed("Win chances, ten players", (partial(odds.win_chances, table) for table in tables))
    timed("Hint against nine rivals", (hint(card(n % 13), 9, None) for n in turns))
    timed("Exact hint, six boxes open", (hint(card(7), 0, chance.randint(150, 600)) for _ in turns))


def duel(seed: int) -> None:
    match = ("--games", str(GAMES), "--bot", "champion", "--against", "perfect")
    started = time.perf_counter()
    output = subprocess.check_output([*FIVEDICE, "simulate", *match, f"--seed={seed}", "--json"])
    report = json.loads(output)
    print(
        f"Seed {seed}: champion wins {100 * report['win']:.2f} ± {100 * report['margin']:.2f} % "
        f"and averages {report['mean']:.1f}, in {time.perf_counter() - started:.0f} s"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FIVEDICE_CACHE"] = folder
        first_win_chances()
        ask()
        print(f"On disk: {DISTRIBUTIONS_FILE.path(Card().rules).stat().st_size / 1e6:.0f} MB")
        duel(seed=1)
