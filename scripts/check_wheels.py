"""Check that the pins have wheels wherever fivedice is said to work, and that no gap has closed.

This uses uv, because pip evaluates markers for the computer that it runs on, whatever the target.
"""

import re
import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path

from scripts.install import INTEL_MAC, PROJECT, PYTHONS, obstacle

# By its name in the README, what Python and uv call a computer.
COMPUTERS = {
    "Linux on x86-64": (("linux", "x86_64"), "x86_64-manylinux_2_28"),
    "Mac with Apple silicon": (("darwin", "arm64"), "aarch64-apple-darwin"),
    "Intel Mac": (INTEL_MAC, "x86_64-apple-darwin"),
    "Windows on x86-64": (("win32", "AMD64"), "x86_64-pc-windows-msvc"),
}
RESOLVE = (
    *(sys.executable, "-m", "uv", "pip", "compile", "-", f"--python={sys.executable}"),
    *("--quiet", "--no-header", "--no-annotate", "--only-binary=:all:", "--prerelease=disallow"),
)


def pins(text: str) -> set[str]:
    return set(re.findall(r"^[\w.-]+==[^\s;]+", text.lower().replace("_", "-"), re.MULTILINE))


def is_in_readme(python: int, name: str, project: Path) -> bool:
    readme = (project / "README.md").read_text(encoding="utf-8")
    row = re.search(rf"^\| {name} \| 3\.(\d+) to 3\.(\d+)", readme, re.MULTILINE)
    return row is not None and int(row[1]) <= python <= int(row[2])


def fault(python: int, name: str, project: Path = PROJECT) -> str | None:
    """How this combination differs from what is promised."""
    computer, target = COMPUTERS[name]
    is_refused = obstacle(python, computer) is not None
    if is_refused == is_in_readme(python, name, project):
        return "README.md and scripts/install.py disagree"

    settings = tomllib.loads((project / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    requirements = "\n".join(settings["dependencies"])
    command = [*RESOLVE, f"--python-version=3.{python}", f"--python-platform={target}"]
    if is_refused:
        # Our own pins and upper bounds would hide a new release that closes the gap.
        requirements = re.sub(r",<[\d.]+", "", requirements)
    else:
        requirements = "\n".join([requirements, *settings["optional-dependencies"]["dev"]])
        command.append("--constraint=constraints.txt")
    done = subprocess.run(command, input=requirements, cwd=project, capture_output=True, text=True)

    if done.returncode:
        is_as_listed = is_refused and "No solution found" in done.stderr
        return None if is_as_listed else f"does not resolve\n{done.stderr}"
    if is_refused:
        return "is refused by scripts/install.py, but has wheels"
    loose = pins(done.stdout) - pins((project / "constraints.txt").read_text(encoding="utf-8"))
    return f"needs pins in constraints.txt: {' '.join(sorted(loose))}" if loose else None


def main(project: Path = PROJECT) -> int:
    status = 0
    for name, python in product(COMPUTERS, PYTHONS):
        if found := fault(python, name, project):
            status, verdict = 1, f"FAILED: {found}"
        else:
            verdict = "cannot work, as listed" if obstacle(python, COMPUTERS[name][0]) else "ok"
        print(f"{name:23} 3.{python}  {verdict}", flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
