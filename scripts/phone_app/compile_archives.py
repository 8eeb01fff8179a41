"""Turns each NAME.source.zip into a NAME.zip of bytecode. It runs in Pyodide: see compile.mjs.

The archives are not compressed, so that importing from them is quick. The download is gzipped.
"""

import marshal
import warnings
from hashlib import sha256
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

_UNCHECKED_BYTECODE = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def compile_archive(source: ZipFile, compiled: ZipFile) -> None:
    for name in source.namelist():
        content = source.read(name)
        if name.endswith(".py"):
            # Docstrings and assertions are left out, except NumPy's, which it edits on import.
            level = 0 if name.startswith("numpy/") else 2
            code = compile(content, name, "exec", dont_inherit=True, optimize=level)
            name, content = f"{name}c", _UNCHECKED_BYTECODE + marshal.dumps(code)
        compiled.writestr(ZipInfo(name), content)  # With no date, equal sources give equal bytes.


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for path in Path("/work").glob("*.source.zip"):
        target = path.with_name(path.name.replace(".source", ""))
        with ZipFile(path) as source:
            contents = repr([(entry.filename, entry.CRC) for entry in source.infolist()])
            stamp = sha256(MAGIC_NUMBER + contents.encode()).hexdigest().encode()
            if target.exists() and target.read_bytes().endswith(stamp):
                continue
            with ZipFile(draft := target.with_suffix(".part"), "w") as compiled:
                compile_archive(source, compiled)
                compiled.comment = stamp
        draft.replace(target)
