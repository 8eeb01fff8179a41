"""Turns each NAME.source.zip into a NAME.zip of bytecode. It runs in Pyodide: see compile.mjs.

The archives are not compressed, so that importing from them is quick. The download is gzipped.
"""

import ast
import marshal
import warnings
from hashlib import sha256
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

_UNCHECKED_BYTECODE = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
_UNUSED = ("_pyrepl/", "multiprocessing/", "unittest/", "pdb.py", "doctest.py")


def _with_short_docstrings(source: bytes) -> ast.Module:
    """They are not dropped, as a dataclass without one is slow to make."""
    module = ast.parse(source)
    for node in ast.walk(module):
        match node:
            case ast.Expr(ast.Constant(str()) as text) | ast.Call(
                ast.Name("Doc"), [ast.Constant() as text]
            ):
                text.value = "."
    return module


def compile_archive(source: ZipFile, compiled: ZipFile, archive: str) -> None:
    optimize = 2 if archive == "stdlib" else 1
    for name in (name for name in source.namelist() if not name.startswith(_UNUSED)):
        content = source.read(name)
        if name.endswith(".py"):
            module = content if archive == "later" else _with_short_docstrings(content)
            code = compile(module, name, "exec", dont_inherit=True, optimize=optimize)
            name, content = f"{name}c", _UNCHECKED_BYTECODE + marshal.dumps(code)
        compiled.writestr(ZipInfo(name), content)  # With no date, equal sources give equal bytes.


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for path in Path("/work").glob("*.source.zip"):
        target = path.with_name(path.name.replace(".source", ""))
        with ZipFile(path) as source:
            contents = repr([(entry.filename, entry.CRC) for entry in source.infolist()])
            contents += Path(__file__).read_text()
            stamp = sha256(MAGIC_NUMBER + contents.encode()).hexdigest().encode()
            if target.exists() and target.read_bytes().endswith(stamp):
                continue
            with ZipFile(draft := target.with_suffix(".part"), "w") as compiled:
                compile_archive(source, compiled, target.stem)
                compiled.comment = stamp
        draft.replace(target)
