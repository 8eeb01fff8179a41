import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numba
import numpy as np
import pytest

from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.solver import Solver
from fivedice.solver.best_play import BestPlay
from fivedice.solver.distributions import DISTRIBUTIONS_FILE
from fivedice.solver.kernels.compiling import compile_for, kernel
from fivedice.solver.table_file import TABLE_FILE, table_bytes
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


IDS = ["yahtzee", "yahtzee-free-joker", "yahtzee:bonus=50,joker=free", "yahtzee:bonus=5", "y[a]*"]


@pytest.mark.parametrize("rules_id", IDS)
def test_a_new_table_replaces_only_older_ones_of_its_rule_set_and_kind(cache, rules_id):
    for each in IDS:
        for kind in (TABLE_FILE, DISTRIBUTIONS_FILE):
            kind.write(replace(YAHTZEE, id=each), b"old")
    old = TABLE_FILE.path(replace(YAHTZEE, id=rules_id))
    for name in ("yahtzee-mine.table", "yahtzee-2024.table", f"{old.name}.bak", f"my-{old.name}"):
        (cache[0] / name).touch()
    (cache[0] / f"yahtzee-{'0' * 16}.table").mkdir()
    before = set(cache[0].iterdir())
    assert not any(":" in path.name for path in before)

    changed = replace(YAHTZEE, id=rules_id, upper_bonus=50)
    TABLE_FILE.write(changed, b"new")
    assert set(cache[0].iterdir()) == before - {old} | {TABLE_FILE.path(changed)}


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


def add_one(number):
    return number + 1


def compile_afresh():
    compile_for(compiled := kernel(add_one), 1)
    assert compiled(1) == 2
    return compiled


def test_new_kernels_replace_only_those_of_other_versions(cache, tmp_path, monkeypatch):
    own = cache[0]
    with monkeypatch.context() as earlier:
        earlier.setattr(numba, "__version__", "0.1")
        compile_afresh()
    outdated = {*own.iterdir(), own / f"kernels-{'a' * 16}"}
    others = {own / "kernels-mine", own / f"kernels-{'a' * 16}-copy", tmp_path / "linked"}
    for folder in outdated | others:
        (folder / "part").mkdir(parents=True)
    (own / f"kernels-{'b' * 16}").symlink_to(tmp_path / "linked")

    compile_afresh()
    assert [folder.exists() for folder in outdated] == [False, False]
    assert all((folder / "part").exists() for folder in others)
    assert compile_afresh().stats.cache_hits


@pytest.mark.parametrize("writable", [True, False])
def test_kernels_stay_out_of_the_programs_own_numba_cache(cache, tmp_path, monkeypatch, writable):
    settings = {"CACHE_DIR": str(tmp_path / "own"), "CACHE_LOCATOR_CLASSES": "InTreeCacheLocator"}
    for name, value in settings.items():
        monkeypatch.setattr(numba.config, name, value)
    if not writable:
        cache[0].touch()
    folder = compile_afresh().stats.cache_path
    assert Path(folder).is_relative_to(cache[0]) if writable else folder is None
    assert {name: getattr(numba.config, name) for name in settings} == settings


def test_cached_tables_need_no_numba_threads_or_processes(odds):
    BestPlay.load(odds.solver)
    program = """
import sys
sys.modules.update(dict.fromkeys(["numba", "llvmlite", "concurrent.futures", "multiprocessing"]))
from fivedice import Card
from fivedice.solver import Odds
from fivedice.solver.best_play import BestPlay
odds = Odds.load()
BestPlay.load(odds.solver)
print(odds.advise(Card(), "22245", 2, target=300, rivals=[Card()]).options[0].move)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "keep 222\n"


def test_advice_needs_no_cache_folder(cache):
    cache[0].write_text("A file, so that no folder can be made here.")
    assert best_move(subprocess.check_output(ADVISE)) == "keep 222"
