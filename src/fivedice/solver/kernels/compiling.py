"""How kernels are compiled, and where the result is cached."""

import hashlib
import shutil
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import NullCache

from fivedice.folders import cache_folder

Function = TypeVar("Function", bound=Callable[..., object])

# Without Numba's runtime there is no reference counting on the arrays that kernels pass around.
# There is no fastmath either: plain IEEE arithmetic gives the same table on every machine.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}
_compiling = threading.Lock()


def kernel(function: Function) -> Function:
    """Marks a loop that Python calls. Call `compile_for` first, or it will not be cached."""
    return cast(Function, numba.njit(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Marks a function that only kernels call."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(**_OPTIONS, **options)(function))


def compile_for(function: Callable[..., object], *arguments: object) -> None:
    """Compile a kernel for arguments like these, through the cache if that can be used."""
    dispatcher: Any = function
    signature = tuple(map(numba.typeof, arguments))
    with _compiling:
        if signature in dispatcher.overloads:
            return
        folder = _kernel_folder() / function.__name__
        try:
            if not _is_sealed(folder):
                shutil.rmtree(folder, ignore_errors=True)
            _cache_in(folder, dispatcher)
            dispatcher.compile(signature)
            if not _is_sealed(folder):
                (folder / _seal_name(folder)).touch()
        except Exception:
            # An unwritable cache fails in many ways. A real fault will be raised again.
            shutil.rmtree(folder, ignore_errors=True)
            dispatcher._cache = NullCache()
            dispatcher.compile(signature)


def _kernel_folder() -> Path:
    """Named after the solver's source, since Numba only notices changes to a kernel's own file."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources))
    return cache_folder() / f"kernels-{digest.hexdigest()[:16]}"


def _is_sealed(folder: Path) -> bool:
    """Numba runs cached machine code unchecked, and damaged code would crash the process."""
    return (folder / _seal_name(folder)).exists()


def _seal_name(folder: Path) -> str:
    compiled = b"".join(path.read_bytes() for path in sorted(folder.rglob("*.nb[ci]")))
    return f"{hashlib.sha256(compiled).hexdigest()}.seal"


def _cache_in(folder: Path, dispatcher: Any) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()  # Or Numba would quietly choose another folder.
    config: Any = numba.config
    usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    try:
        dispatcher.enable_caching()
    finally:
        config.CACHE_DIR = usual
