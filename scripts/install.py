"""Install fivedice into .venv, from wheels only. Any arguments name its extras.

This runs before anything is installed, and must be able to tell an old Python that it is too old.
"""

from __future__ import annotations

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
VENV = PROJECT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Minor versions of Python 3. A newer one is not refused, since its wheels may have come out.
PYTHONS = range(11, 16)
INTEL_MAC = ("darwin", "x86_64")
LAST_ON_INTEL_MAC = 13


def obstacle(python: int, computer: tuple[str, str]) -> str | None:
    """Why this Python cannot work on this `sys.platform` and `platform.machine()`."""
    if python < PYTHONS[0]:
        return f"fivedice needs Python 3.{PYTHONS[0]} or later, and this is 3.{python}."
    if computer == INTEL_MAC and python > LAST_ON_INTEL_MAC:
        return (
            f"On an Intel Mac, fivedice needs Python 3.{PYTHONS[0]} to 3.{LAST_ON_INTEL_MAC}, "
            f"because Numba has no release there for 3.{python}."
        )
    return None


def advice() -> str:
    python = f"3.{LAST_ON_INTEL_MAC}"  # The newest that works on every computer.
    windows, others = rf"py -{python} scripts\install.py", f"make run PYTHON=python{python}"
    first = "delete .venv and " if VENV.exists() else ""
    return f"To use another Python, {first}name it: {windows if os.name == 'nt' else others}"


def install(extras: list[str]) -> None:
    python = sys.version_info.minor
    if reason := obstacle(python, (sys.platform, platform.machine())):
        sys.exit(f"{reason}\n{advice()}")

    is_new = not VENV.exists()
    print("Installing fivedice into .venv. This takes a minute.", flush=True)
    if not has_venv() and subprocess.call([sys.executable, "-m", "venv", VENV]):
        reason = "Python could not make .venv, and says why above."
    elif not pip_install(extras):
        reason = (
            "pip could not install fivedice, and says why above. If the connection is fine, a "
            f"package may have no wheel for Python 3.{python} on {sysconfig.get_platform()}. "
            "Nothing was compiled. README.md lists the Pythons and computers that work."
        )
    else:
        return
    if is_new:  # Or the next try would be stuck with this Python.
        shutil.rmtree(VENV, ignore_errors=True)
    sys.exit(f"\n{reason}\n{advice()}")


def pip_install(extras: list[str]) -> bool:
    """Shows pip's output only on failure. With --quiet, it would not name the package at fault."""
    pip = [str(VENV_PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
    project = f".[{','.join(extras)}]" if extras else "."
    done = subprocess.run(
        [*pip, "--only-binary=:all:", "-c", "constraints.txt", "-e", project],
        cwd=PROJECT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if done.returncode:
        sys.stderr.buffer.write(done.stdout)
    return not done.returncode


def has_venv() -> bool:
    """pip is the last thing that a new environment gets."""
    return VENV_PYTHON.exists() and VENV_PYTHON.with_name(f"pip{VENV_PYTHON.suffix}").exists()


if __name__ == "__main__":
    if has_venv() and Path(sys.prefix).resolve() != VENV.resolve():
        # The Python that counts is the one that .venv was made with.
        sys.exit(subprocess.call([VENV_PYTHON, __file__, *sys.argv[1:]]))
    install(sys.argv[1:])
