import json
import os
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from fivedice.solver import Solver
from fivedice.solver.tables import TABLE_FILE, table_bytes
from tests.support.server import FIVEDICE

ADVISE = [*FIVEDICE, "advise", "22245", "--rolls-left", "2", "--json"]


@pytest.fixture
def cache(solver, tmp_path, monkeypatch):  # noqa: ARG001
    """An empty cache folder, once the shared one holds the compiled kernel."""
    shared = Path(os.environ["FIVEDICE_CACHE"])
    monkeypatch.setenv("FIVEDICE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache", shared


def best_move(output):
    return json.loads(output)["options"][0]["move"]


def test_a_table_is_built_once_with_progress(cache):
    first, second = [], []
    Solver.load("yahtzee", first.append)
    Solver.load("yahtzee", second.append)
    assert (first[0], first[-1], second) == (0, 1, [])
    assert first == sorted(first)
    assert len(list(cache[0].glob("*.table"))) == 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:0],
        lambda data: data[:-4],
        lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:],
    ],
    ids=["empty", "cut-off", "one-bit"],
)
@pytest.mark.usefixtures("cache")
def test_a_spoilt_table_is_noticed_and_rebuilt(solver, spoil):
    TABLE_FILE.write(solver.rules, table_bytes(solver.table))
    path = TABLE_FILE.path(solver.rules)
    path.write_bytes(spoil(path.read_bytes()))
    assert TABLE_FILE.read(solver.rules) is None
    assert np.array_equal(Solver.load().table, solver.table)
    assert TABLE_FILE.read(solver.rules) is not None


@pytest.mark.usefixtures("cache")
def test_a_table_for_other_rules_is_not_used(solver):
    changed = replace(solver.rules, upper_bonus=50)
    TABLE_FILE.write(solver.rules, table_bytes(solver.table))
    shutil.copy(TABLE_FILE.path(solver.rules), TABLE_FILE.path(changed))
    assert TABLE_FILE.read(changed) is None


def test_two_processes_may_build_at_once(cache, solver):
    both = [subprocess.Popen(ADVISE, stdout=subprocess.PIPE) for _ in range(2)]
    assert [best_move(process.communicate()[0]) for process in both] == ["keep 222"] * 2
    assert TABLE_FILE.read(solver.rules) == table_bytes(solver.table)
    assert not list(cache[0].glob("*.part"))


def test_spoilt_compiled_kernels_are_compiled_again(cache):
    own, shared = cache
    (kernels,) = shared.glob("kernels-*")
    shutil.copytree(kernels, own / kernels.name, ignore=shutil.ignore_patterns("*.tmp*"))
    compiled = list(own.rglob("*.nbc"))
    assert compiled
    for path in compiled:
        code = path.read_bytes()
        path.write_bytes(code[:1000] + bytes(4000) + code[5000:])
    assert best_move(subprocess.check_output(ADVISE)) == "keep 222"


def test_advice_needs_no_cache_folder(cache):
    cache[0].write_text("A file, so that no folder can be made here.")
    assert best_move(subprocess.check_output(ADVISE)) == "keep 222"
