"""How best play fills a card, counted over the same simulated games on every machine."""

import json
from dataclasses import dataclass

from fivedice.rules import Box
from fivedice.solver.advice import Solver
from fivedice.solver.cache import CacheFile

GAMES = 250_000
BEST_PLAY_FILE = CacheFile("boxes", f"fivedice best play 2, {GAMES} games".encode())


@dataclass(frozen=True)
class BestPlay:
    """`tally` has, for each box id, the games in which it held each number of points."""

    tally: dict[str, list[int]]
    upper_bonuses: int
    deviation: float

    @classmethod
    def load(cls, solver: Solver) -> "BestPlay":
        def build() -> bytes:
            from fivedice.solver.simulate import simulate

            played = simulate(solver, GAMES, seed=1)
            return json.dumps(
                [played.tally.tolist(), played.upper_bonuses, played.totals.std()]
            ).encode()

        tally, upper_bonuses, deviation = json.loads(
            bytes(BEST_PLAY_FILE.load(solver.rules, build))
        )
        boxes = (box.id for box in solver.rules.boxes)
        return cls(dict(zip(boxes, tally, strict=True)), upper_bonuses, deviation)

    @property
    def upper_bonus_rate(self) -> float:
        return self.upper_bonuses / GAMES

    def average(self, box: Box) -> float:
        return sum(points * games for points, games in enumerate(self.tally[box.id])) / GAMES

    def reaches(self, box: Box, points: int) -> float:
        """The share of games with at least this in the box."""
        return sum(self.tally[box.id][points:]) / GAMES
