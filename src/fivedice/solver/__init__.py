"""Exact play for the average, and the chances of winning.

Numba is loaded only to build a table, to simulate, or to play an endgame for a target.
"""

from fivedice.solver.advice import Option, Solver
from fivedice.solver.odds import GoalAdvice, GoalOption, Odds

__all__ = ["GoalAdvice", "GoalOption", "Odds", "Option", "Solver"]
