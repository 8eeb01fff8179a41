"""Exact play for the average, and the chances of winning.

Numba is loaded only to build a table, to simulate, or to play an endgame for a target.
"""

from fivedice.solver.advice import Option, Solver
from fivedice.solver.odds import Gamble, Gambles, Odds

__all__ = ["Gamble", "Gambles", "Odds", "Option", "Solver"]
