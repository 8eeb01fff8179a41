"""How best play fills a card, counted over the same simulated games on every computer."""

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
            tally = dict(
                zip((box.id for box in solver.rules.boxes), played.tally.tolist(), strict=True)
            )
            return bytes(cls(tally, played.upper_bonuses, played.totals.std()))

        tally, upper_bonuses, deviation = json.loads(
            bytes(BEST_PLAY_FILE.load(solver.rules, build))
        )
        boxes = (box.id for box in solver.rules.boxes)
        return cls(dict(zip(boxes, tally, strict=True)), upper_bonuses, deviation)

    def __bytes__(self) -> bytes:
        return json.dumps([[*self.tally.values()], self.upper_bonuses, self.deviation]).encode()

    @property
    def _games(self) -> int:
        return sum(next(iter(self.tally.values())))

    @property
    def upper_bonus_rate(self) -> float:
        return self.upper_bonuses / self._games

    def average(self, box: Box) -> float:
        return sum(points * games for points, games in enumerate(self.tally[box.id])) / self._games

    def reaches(self, box: Box, points: int) -> float:
        """The share of games with at least this in the box."""
        return sum(self.tally[box.id][points:]) / self._games
