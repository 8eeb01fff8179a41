"""What libraries need in order to run in a browser. `install` comes before any is imported."""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import TypeVar

Outcome = TypeVar("Outcome")

EXTENSIONS = Path("/lib/extensions")
_ANYIO_MODULES = ("abc", "lowlevel", "to_thread")


class _ExtensionFinder:
    """Packages are imported from an archive, but compiled modules have to be files."""

    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        file = EXTENSIONS / f"{name}.so"
        return spec_from_file_location(name, file) if file.exists() else None


class _Unused:
    """Stands for anything of AnyIO's that FastAPI names while it is imported."""

    def __init__(self, *_: object) -> None:
        pass


class _AnyIO(ModuleType):
    """FastAPI asks AnyIO to send plain functions to a thread, and a browser has none for Python.

    Nothing else of AnyIO is used here, and the real one cannot be imported in Pyodide.
    """

    @staticmethod
    async def run_sync(job: Callable[..., Outcome], *values: object, **_: object) -> Outcome:
        return job(*values)

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return self if name in _ANYIO_MODULES else _Unused


def install() -> None:
    sys.meta_path.append(_ExtensionFinder)
    sys.modules["anyio"] = anyio = _AnyIO("anyio")
    sys.modules.update({f"anyio.{name}": anyio for name in _ANYIO_MODULES})
