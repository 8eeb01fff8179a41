"""The installer compiles nothing, and the check of the pins finds each kind of fault."""

import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from scripts import check_wheels, install

ROOT = Path(__file__).parents[1]


@pytest.fixture
def project(tmp_path):
    """A copy that a test may spoil."""
    for name in ("README.md", "Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    for name in ("scripts", "src"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


def edit(file, pattern, replacement):
    text, count = re.subn(pattern, replacement, file.read_text(), flags=re.MULTILINE)
    assert count
    file.write_text(text)


@pytest.mark.parametrize(
    ("python", "reason"),
    [(10, "needs Python 3.11 or later"), (14, "Intel Mac, fivedice needs Python 3.11 to 3.13")],
)
def test_what_cannot_work_is_refused_before_anything_is_made(monkeypatch, tmp_path, python, reason):
    mac = SimpleNamespace(
        platform="darwin", version_info=SimpleNamespace(minor=python), exit=sys.exit
    )
    monkeypatch.setattr(install, "sys", mac)
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")
    monkeypatch.setattr(install, "VENV", tmp_path / ".venv")
    with pytest.raises(SystemExit, match=f"{reason}.*\n.*make run PYTHON=python3.13"):
        install.install([])
    assert not (tmp_path / ".venv").exists()


@pytest.mark.install
def test_make_installs_a_command_that_runs(project):
    subprocess.run(["make", ".venv/.app", f"PYTHON={sys.executable}"], cwd=project, check=True)
    subprocess.run([project / ".venv/bin/fivedice", "--help"], check=True)


@pytest.mark.install
def test_a_package_without_a_wheel_is_not_built(project):
    (sources := project / "sources").mkdir()
    (setup := project / "setup.py").write_text(f"open({str(project / 'built')!r}, 'w')")
    with tarfile.open(sources / "segno-999.tar.gz", "w:gz") as archive:
        archive.add(setup, "segno-999/setup.py")
    edit(project / "constraints.txt", "^segno==.*", "segno==999")

    done = subprocess.run(
        ["make", ".venv/.app", f"PYTHON={sys.executable}"],
        cwd=project,
        env=os.environ | {"PIP_FIND_LINKS": str(sources)},
        capture_output=True,
        text=True,
    )
    assert done.returncode
    assert "segno==999" in done.stderr
    assert f"no wheel for Python 3.{sys.version_info.minor}" in done.stderr
    assert not (project / "built").exists()
    assert not (project / ".venv").exists()


@pytest.mark.install
def test_the_check_fails_where_a_pin_has_no_wheel(project, capsys):
    edit(project / "constraints.txt", "^numpy==[^;]+(?=; python_version >=)", "numpy==2.4.6")
    assert check_wheels.main(project) == 1
    report = capsys.readouterr().out
    assert re.search(r"Linux on x86-64 +3.14  ok", report)
    assert re.search(r"Linux on x86-64 +3.15  FAILED: does not resolve", report)


@pytest.mark.install
def test_the_check_asks_for_a_pin_that_only_windows_needs(project):
    edit(project / "constraints.txt", "^colorama.*", "")
    assert "needs pins in constraints.txt: colorama==" in check_wheels.fault(
        11, "Windows on x86-64", project
    )


@pytest.mark.install
@pytest.mark.parametrize(
    ("last", "python", "fault"), [(12, 13, "but has wheels"), (14, 14, "does not resolve")]
)
def test_the_check_finds_a_wrong_list_of_what_works(project, monkeypatch, last, python, fault):
    edit(project / "README.md", r"(?<=Intel Mac \| 3.11 to 3.)13", str(last))
    assert "disagree" in check_wheels.fault(python, "Intel Mac", project)
    monkeypatch.setattr(install, "LAST_ON_INTEL_MAC", last)
    assert fault in check_wheels.fault(python, "Intel Mac", project)
