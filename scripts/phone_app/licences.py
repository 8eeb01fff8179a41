"""The notices of all that the phone app carries and did not write itself."""

import json
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from scripts.phone_app.packages import PROJECT, installed

_PYODIDE = """\
Pyodide {version}, unchanged but for being bundled into worker.js, is under the Mozilla Public
License 2.0: https://mozilla.org/MPL/2.0/. Its source is at https://github.com/pyodide/pyodide,
with the notices of what is built into it. That includes Python, whose licence follows, Emscripten
(MIT), libffi (MIT), zlib (zlib), bzip2 (bzip2), XZ (0BSD), Zstandard (BSD)
and SQLite (public domain).
"""


def notices(packages: Path) -> str:
    return f"\n\n{'=' * 79}\n".join(_sections(packages))


def _sections(packages: Path) -> Iterator[str]:
    yield "The fivedice phone app includes the following software."
    pyodide = json.loads((PROJECT / "node_modules/pyodide/package.json").read_text())
    yield _PYODIDE.format(version=pyodide["version"])
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    yield "Python: https://docs.python.org/3/license.html\n\n" + (
        python.read_text(encoding="utf-8") if python.exists() else ""
    )
    for package in installed(packages):
        texts = [
            file.read_text(encoding="utf-8")
            for file in package.files or ()
            if file.parts[0].endswith(".dist-info")
            and ("licenses" in file.parts or file.name.upper().startswith("LICEN"))
        ]
        if not texts:
            raise SystemExit(f"{package.name} came without a licence.")
        yield "\n\n".join([f"{package.name} {package.version}", *texts])
