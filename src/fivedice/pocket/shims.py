"""What libraries need in order to run in a browser. `install` comes before any of them is used."""

import sys
import warnings
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import TypeVar

Outcome = TypeVar("Outcome")

EXTENSIONS = Path("/lib/extensions")


class _ExtensionFinder:
    """Packages are imported from an archive, but compiled modules have to be files."""

    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        file = EXTENSIONS / f"{name}.so"
        return spec_from_file_location(name, file) if file.exists() else None


async def _run_at_once(job: Callable[..., Outcome], *values: object, **_: object) -> Outcome:
    return job(*values)


def install() -> None:
    sys.meta_path.append(_ExtensionFinder)

    # AnyIO imports this at once, and it needs a module that Pyodide leaves out. Nothing uses it.
    sys.modules["anyio.to_interpreter"] = ModuleType("to_interpreter")

    import anyio.to_thread
    import pydantic.warnings

    # FastAPI sends plain functions to a thread, and a browser has none for Python.
    anyio.to_thread.run_sync = _run_at_once  # type: ignore[assignment]
    # Most models, such as those of the OpenAPI schema, are never used, and each slows the start.
    pydantic.BaseModel.model_config["defer_build"] = True
    # FastAPI hides this while it makes a model, which is no longer when the model is built.
    warnings.simplefilter("ignore", pydantic.warnings.UnsupportedFieldAttributeWarning)
