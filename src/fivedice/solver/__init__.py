"""Exact play for the best average score. Numba is loaded only to build a table or to simulate."""

from fivedice.solver.advice import Option, Solver

__all__ = ["Option", "Solver"]
