"""`fivedice solve`."""

import json
import time

from fivedice.cli.options import JsonOption, RulesOption
from fivedice.cli.progress import progress_bar
from fivedice.rules import Card, FivediceError
from fivedice.rules.pad.catalogue import rule_set


def solve(rules: RulesOption = "yahtzee", as_json: JsonOption = False) -> None:
    """Compute the solver's table afresh, and save it."""
    chosen = rule_set(rules)
    from fivedice.solver import Solver
    from fivedice.solver import solve as solving
    from fivedice.solver import table_file as tables

    with progress_bar("Solving") as progress:
        progress(0)
        solving.compile_solver(chosen)
        started = time.perf_counter()
        table = solving.solve(chosen, progress)
        seconds = time.perf_counter() - started
    path = tables.TABLE_FILE.path(chosen)
    try:
        tables.TABLE_FILE.write(chosen, tables.table_bytes(table))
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
