"""`fivedice solve`."""

import json
import time

from fivedice.cli.options import JsonOption, RulesOption
from fivedice.cli.progress import progress_bar
from fivedice.rules import Card, FivediceError
from fivedice.rules.levels import CANNOT_BE_SOLVED
from fivedice.rules.pad.catalogue import rule_set


def solve(rules: RulesOption = "yahtzee", as_json: JsonOption = False) -> None:
    """Compute the solver's table afresh, and save it."""
    chosen = rule_set(rules)
    if not chosen.can_be_solved:
        raise FivediceError("table_missing", CANNOT_BE_SOLVED)
    from fivedice.solver import Solver, table_file
    from fivedice.solver import solve as solving

    with progress_bar("Solving") as progress:
        progress(0)
        solving.compile_solver(chosen)
        started = time.perf_counter()
        table = solving.solve(chosen, progress)
        seconds = time.perf_counter() - started
    path = table_file.TABLE_FILE.path(chosen)
    try:
        table_file.TABLE_FILE.write(chosen, table_file.table_bytes(table))
    except OSError as error:
        raise FivediceError(
            "not_saved",
            f"Cannot save {path}: {error.strerror}. Set FIVEDICE_CACHE to a writable folder.",
        ) from error
    expected = Solver(chosen, table).expected(Card(chosen))
    if as_json:
        print(json.dumps({"expected": expected, "seconds": seconds}))
    else:
        print(f"Best play averages {expected:.4f}. Solved in {seconds:.2f} s and saved as {path}")
