"""Writes the phone app to dist/app, or to the folder that is named."""

import gzip
import json
import mimetypes
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from fivedice.app.abilities import PHONE
from fivedice.app.languages import languages
from fivedice.app.wording import read_in
from fivedice.phone.shims import EXTENSIONS
from fivedice.rules import RULE_SETS
from fivedice.solver import Solver
from fivedice.solver.best_play import BEST_PLAY_FILE, BestPlay
from fivedice.solver.table_file import TABLE_FILE
from fivedice.web.site import Site
from fivedice.web.static_files import STATIC, STATIC_FOLDER
from fivedice.web.templating import templates_for
from scripts.phone_app import packages
from scripts.phone_app.licences import notices
from scripts.phone_app.packages import HERE, PROJECT

# One file of the build, as src/fivedice/phone/worker/release.js describes it.
Part = dict[str, Any]

WORK = PROJECT / ".phone_cache"
WORKER = PROJECT / "src" / "fivedice" / "phone" / "worker"
PYODIDE = PROJECT / "node_modules" / "pyodide"
# Gzipped, four of them arrive within two minutes at 128 kbit/s. A browser allows five.
_PIECE_BYTES = 1_000_000


def build(app: Path) -> None:
    if app.exists() and any(app.iterdir()) and not (app / "parts").is_dir():
        raise SystemExit(f"{app} holds other files than an earlier build. Name another folder.")
    shutil.rmtree(app, ignore_errors=True)
    (app / "parts").mkdir(parents=True)
    WORK.mkdir(exist_ok=True)
    libraries = packages.fetch(WORK)
    _write_pages(app, libraries)
    pages = [_plain(app, file) for file in sorted(app.rglob("*")) if file.is_file()]
    # They are fetched in this order, and Python starts while the last ones are on their way.
    write_worker(app, [*_python(app, libraries), *pages, *_tables(app)])
    shutil.copyfile(app / "start-en.html", app / "index.html")
    _write_source(app / "fivedice.zip")
    megabytes = first_download(app) / 1e6
    print(f"Wrote {app}. A phone downloads {megabytes:.1f} MB of it before it can keep score.")


def first_download(app: Path) -> int:
    """In bytes, from a host that compresses nothing."""
    parts = json.loads((app / "release.json").read_text())["parts"]
    unlisted = sum((app / name).stat().st_size for name in ("worker.js", "index.html"))
    return unlisted + sum(int(part["size"]) for part in parts if not part.get("later"))


def write_worker(app: Path, parts: list[Part]) -> None:
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text()) | {"packages": {}}
    scripts = [file.read_text() for file in sorted(WORKER.glob("*.js"))]
    version = sha256(json.dumps([parts, scripts]).encode()).hexdigest()[:12]
    release = {"version": version, "static": STATIC, "parts": parts, "lockFile": lock}
    release["languages"] = languages()
    (app / "release.json").write_text(json.dumps(release))
    _node("bundle.mjs", app / "release.json", app / "worker.js")


def _write_source(path: Path) -> None:
    """What `make run` needs, for those who want fivedice on a computer."""
    files = [
        PROJECT / name for name in ("README.md", "Makefile", "pyproject.toml", "constraints.txt")
    ]
    files += [PROJECT / "CHANGELOG.md", PROJECT / "scripts" / "install.py"]
    files += [*(PROJECT / "src").rglob("*.*"), *(PROJECT / "docs").iterdir()]
    with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(file for file in files if file.suffix != ".pyc"):
            archive.write(file, "fivedice" / file.relative_to(PROJECT))


def _write_pages(app: Path, libraries: Path) -> None:
    static, scripts = app / STATIC.lstrip("/"), STATIC_FOLDER / "js"
    shutil.copytree(STATIC_FOLDER, static, ignore=shutil.ignore_patterns("js", "css"))
    _join_styles(static / "css")
    modules = _in_templates(r'type="module" src="[^"]*?/js/([\w/-]+\.js)"')
    _node("join_scripts.mjs", scripts, static / "js", *modules)
    shutil.copy(
        scripts / "shared" / "browser-check.js", static / "js" / "shared"
    )  # It is no module.
    _node("icons.mjs", STATIC_FOLDER / "icon.svg", app)
    shutil.copyfile(HERE / "manifest.json", app / "manifest.json")
    (app / "licences.txt").write_text(notices(libraries), encoding="utf-8")
    site = Site(0, root=".", static=f".{STATIC}", shell="phone")
    start = templates_for(site).get_template("phone/start.html")
    for language in languages():
        read_in(language)
        page = start.render()
        (app / f"start-{language}.html").write_text(page, encoding="utf-8")


def _join_styles(folder: Path) -> None:
    """Under the names that the `styles` macro asks for."""
    folder.mkdir()
    for call in _in_templates(r"styles\(([^)]+)\)"):
        names = re.findall(r"[\w/-]+", call)
        joined = b"".join((STATIC_FOLDER / "css" / f"{name}.css").read_bytes() for name in names)
        file = folder / f"{names[0]}-to-{names[-1]}-{len(names)}.css".replace("/", "-")
        if file.exists() and file.read_bytes() != joined:
            raise ValueError(f"Two lists of style sheets would both be {file.name}.")
        file.write_bytes(joined)


def _in_templates(pattern: str) -> list[str]:
    templates = (STATIC_FOLDER.parent / "templates").rglob("*.html")
    html = "".join(template.read_text(encoding="utf-8") for template in templates)
    return sorted(set(re.findall(pattern, html)))


def _python(app: Path, libraries: Path) -> Iterator[Part]:
    archives = packages.archives(libraries, WORK)
    _node("runtime.mjs", script := WORK / "pyodide.asm.js")
    for file in (PYODIDE / "pyodide.asm.wasm", script):
        yield from packed(app, file.read_bytes(), f"/runtime/{file.name}")
    yield from packed(app, archives.pop("stdlib").read_bytes(), "/runtime/python_stdlib.zip")
    extensions = packages.extensions(libraries)
    files = {f"{EXTENSIONS.as_posix()}/{name}.so": file for name, file in extensions.items()}
    files |= {f"/lib/{name}.zip": archive for name, archive in archives.items()}
    for path, file in files.items():
        is_later = Path(path).name.partition(".")[0] in {"later", *packages.NEEDED_LATER}
        yield from (part | {"later": is_later} for part in packed(app, file.read_bytes(), path))


def _tables(app: Path) -> Iterator[Part]:
    os.environ["FIVEDICE_CACHE"] = str(WORK / "tables")
    for rules in (each for each in RULE_SETS.values() if PHONE.can(each).coach):
        BestPlay.load(Solver.load(rules))
        for file in (TABLE_FILE.path(rules), BEST_PLAY_FILE.path(rules)):
            for part in packed(app, file.read_bytes(), f"/tables/{file.name}"):
                yield part | {"rules": rules.id, "later": True}


def _plain(app: Path, file: Path) -> Part:
    content, kind = file.read_bytes(), mimetypes.guess_type(file)[0] or ""
    return {
        "address": file.relative_to(app).as_posix(),
        "sha256": sha256(content).hexdigest(),
        "size": len(content),
        "type": f"{kind}; charset=utf-8" if kind.startswith("text/") else kind,
        "packed": False,
        "later": file.name == "licences.txt" or file.name.startswith(("start-", "icon-")),
    }


def packed(app: Path, whole: bytes, path: str) -> Iterator[Part]:
    """Gzipped here, since a host may not do it, and named so that no host unpacks it on the way."""
    kind = "application/wasm" if path.endswith(".wasm") else "application/octet-stream"
    for start in range(0, len(whole), _PIECE_BYTES):
        content = whole[start : start + _PIECE_BYTES]
        digest = sha256(content).hexdigest()
        address = f"parts/{digest[:16]}.bin"
        size = (app / address).write_bytes(gzip.compress(content, mtime=0))
        facts = {"address": address, "sha256": digest, "size": size, "type": kind}
        yield facts | {"packed": True, "path": path}


def _node(script: str, *arguments: Path | str) -> None:
    subprocess.run(["node", HERE / script, *arguments], cwd=PROJECT, check=True)


if __name__ == "__main__":
    build(Path(sys.argv[1]).resolve() if sys.argv[1:] else PROJECT / "dist" / "app")
