"""How kernels are compiled, and where the result is cached."""

import hashlib
import shutil
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import NullCache

from fivedice.solver.cache import cache_path, other_versions

Function = TypeVar("Function", bound=Callable[..., object])

# Without Numba's runtime there is no reference counting on the arrays that kernels pass around.
# There is no fastmath either: plain IEEE arithmetic gives the same table on every machine.
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
}
_compiling = threading.Lock()


def kernel(function: Function) -> Function:
    """Marks a loop that Python calls. Call `compile_for` first, or it will not be cached."""
    return cast(Function, numba.njit(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Marks a function that only kernels call."""
    options = {"forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(**_OPTIONS, **options)(function))


def pasted(function: Function) -> Function:
    """As `inlined`, for a step that a kernel takes in one place. It is then compiled only there."""
    return cast(Function, numba.njit(**_OPTIONS, inline="always")(function))


def compile_for(function: Function, *arguments: object) -> Function:
    """Compile a kernel for arguments like these, through the cache if that can be used.

    What it gives skips Numba's slow look at the arguments' types, so they must be the very same.
    """
    dispatcher: Any = function
    signature = tuple(map(numba.typeof, arguments))
    _compile(dispatcher, signature)
    return cast(Function, dispatcher.overloads[signature].entry_point)


def _compile(dispatcher: Any, signature: tuple[object, ...]) -> None:
    with _compiling:
        if signature in dispatcher.overloads:
            return
        folder = _kernel_folder() / dispatcher.__name__
        try:
            if not _checksum_file(folder).exists():
                shutil.rmtree(folder, ignore_errors=True)
            _cache_in(folder, dispatcher)
            dispatcher.compile(signature)
            if not _checksum_file(folder).exists():
                _checksum_file(folder).touch()
                for outdated in other_versions(folder.parent):
                    shutil.rmtree(outdated, ignore_errors=True)
        except Exception:
            # An unwritable cache fails in many ways. A real fault will be raised again.
            shutil.rmtree(folder, ignore_errors=True)
            dispatcher._cache = NullCache()
            dispatcher.compile(signature)


def _kernel_folder() -> Path:
    """Named after all the solver's source, as Numba only notices changes to a kernel's own file."""
    sources = _contents(Path(__file__).parents[1], "*.py")
    return cache_path("kernels", hashlib.sha256(numba.__version__.encode() + sources).digest())


def _checksum_file(folder: Path) -> Path:
    """Exists if the code is intact. Numba runs cached code unchecked, and damage would crash it."""
    return folder / f"{hashlib.sha256(_contents(folder, '*.nb[ci]')).hexdigest()}.checksum"


def _contents(folder: Path, pattern: str) -> bytes:
    return b"".join(path.read_bytes() for path in sorted(folder.rglob(pattern)))


def _cache_in(folder: Path, dispatcher: Any) -> None:
    """Numba's settings are put back, because the program may have Numba code of its own."""
    config: Any = numba.config
    usual = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
    # With only this locator, Numba raises an error where it would have chosen another folder.
    config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = str(folder), "UserProvidedCacheLocator"
    try:
        dispatcher.enable_caching()
    finally:
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = usual
