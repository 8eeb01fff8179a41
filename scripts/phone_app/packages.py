"""Python's side of the phone app: its packages, compiled into archives that import quickly."""

import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]

_FOR_PYODIDE = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
_UNUSED_FOLDERS = {"tests", "f2py", "_pyinstaller", "testing", "v1"}
_UNUSED_PACKAGES = ("numpy/random/", "numpy/fft/", "numpy/polynomial/")
# Keeping score needs none of these, so they come after the app has started. `prepare`
# fails if it imports one.
NEEDED_LATER = {
    *("numpy", "openpyxl", "et_xmlfile", "charset_normalizer", "python_calamine"),
    *("xml", "pydoc", "tarfile", "ctypes", "optparse", "plistlib", "_pyio", "_pydatetime"),
    *("argparse", "configparser", "platform", "platformdirs", "segno"),
}
_UNUSED_STANDARD = {"mailbox", "xmlrpc", "wsgiref", "imaplib", "pickletools", "bdb", "pstats"}
_UNUSED_STANDARD |= {"smtplib", "ftplib", "trace", "modulefinder", "poplib", "profile", "cmd"}
_UNUSED_STANDARD |= {"wave", "socketserver", "compileall", "symtable", "fileinput", "pyclbr"}
_UNUSED_STANDARD |= {"tabnanny", "timeit", "zipapp", "netrc", "cProfile", "shelve", "filecmp"}
_UNUSED_FILES = ("pydantic/mypy.", "pydantic/experimental/pipeline.", "starlette/testclient.")
# Only a sheet can be in one of the others.
_FIRST_ENCODINGS = r"__init__|aliases|ascii|cp437|idna|latin_1|punycode|.*escape|utf_.*"
_SERVER_ONLY = {"cli", "gym", "kernels", "static", "worker"}


def fetch(work: Path) -> Path:
    """Gives the folder with the unpacked packages. It is kept until their pins change."""
    requirements = (HERE / "requirements.txt").read_text()
    pins = (PROJECT / "constraints.txt").read_text().splitlines()
    constraints = "\n".join(pin for pin in pins if not pin.startswith("numpy"))
    folder, fetched = work / "packages", work / "packages.txt"
    stamp = "\n".join([requirements, constraints, *_FOR_PYODIDE])
    if fetched.exists() and fetched.read_text() == stamp:
        return folder
    fetched.unlink(missing_ok=True)
    wheels = work / "wheels"
    for old in (folder, wheels):
        shutil.rmtree(old, ignore_errors=True)
    (work / "constraints.txt").write_text(constraints)
    pip = (sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check")
    lists = ("-r", HERE / "requirements.txt", "-c", work / "constraints.txt")
    subprocess.run([*pip, *_FOR_PYODIDE, "--no-deps", *lists, "-d", wheels], check=True)
    for wheel in wheels.iterdir():
        zipfile.ZipFile(wheel).extractall(folder)
    _copy_markupsafe(folder)
    fetched.write_text(stamp)
    return folder


def _copy_markupsafe(folder: Path) -> None:
    """It has no wheel for Pyodide, but also runs as pure Python, so this machine's copy serves."""
    for file in distribution("markupsafe").files or ():
        if file.suffix not in (".so", ".pyd", ".pyc"):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(str(file.locate()), folder / file)


def extensions(packages: Path) -> dict[str, Path]:
    """The compiled modules, by their full names."""
    return {
        ".".join(file.relative_to(packages).parts).partition(".cpython")[0]: file
        for file in sorted(packages.rglob("*.so"))
        if not file.name.partition(".")[0].endswith(("_tests", "_simd"))
        and not file.relative_to(packages).as_posix().startswith(_UNUSED_PACKAGES)
    }


def archives(packages: Path, work: Path) -> dict[str, Path]:
    """By name. Ours stands alone, so that an update of fivedice downloads little."""
    source = PROJECT / "src"
    standard = zipfile.ZipFile(PROJECT / "node_modules/pyodide/python_stdlib.zip")
    contents = {
        "stdlib": {name: standard.read(name) for name in standard.namelist()},
        "packages": {
            file.as_posix(): (packages / file).read_bytes() for file in _modules(packages)
        },
        "fivedice": {file.as_posix(): (source / file).read_bytes() for file in _own_files(source)},
        "later": {},
    }
    for files in (contents["stdlib"], contents["packages"]):
        for name in [*files]:
            top = name.partition("/")[0].removesuffix(".py")
            is_rare_encoding = re.match(rf"encodings/(?!({_FIRST_ENCODINGS})\.py)", name)
            if top in NEEDED_LATER or is_rare_encoding:
                contents["later"][name] = files.pop(name)
            elif top in _UNUSED_STANDARD:
                del files[name]
    for name, files in contents.items():
        with zipfile.ZipFile(work / f"{name}.source.zip", "w") as archive:
            for file, content in files.items():
                archive.writestr(file, content)
    subprocess.run(["node", HERE / "compile.mjs", work], check=True)
    return {name: work / f"{name}.zip" for name in contents}


def _modules(packages: Path) -> Iterator[Path]:
    for file in sorted(packages.rglob("*.py")):
        name = file.relative_to(packages)
        is_unused = name.as_posix().startswith(_UNUSED_PACKAGES + _UNUSED_FILES)
        if not (is_unused or _UNUSED_FOLDERS & set(name.parts[:-1])):
            yield name


def _own_files(source: Path) -> Iterator[Path]:
    for file in sorted(source.rglob("*")):
        name = file.relative_to(source)
        if file.suffix in (".py", ".html", ".toml", ".po") and not _SERVER_ONLY & set(name.parts):
            yield name


def installed(packages: Path) -> list[Distribution]:
    return sorted(distributions(path=[str(packages)]), key=lambda each: each.name.lower())
