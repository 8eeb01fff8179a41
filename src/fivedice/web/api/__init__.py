"""The JSON routes."""

from importlib import import_module

from fastapi import APIRouter

from fivedice.web.errors import ErrorView

_GROUPS = ("games", "events", "joining", "coach", "records")
_REFUSAL = {"model": ErrorView, "description": "A refusal. Nothing has changed."}


def api_router(*groups: str) -> APIRouter:
    """With all routes, or only those of the named modules. The phone app imports no others."""
    router = APIRouter(prefix="/api/v1", responses={"default": _REFUSAL})
    for group in groups or _GROUPS:
        router.include_router(import_module(f"{__name__}.{group}").router)
    return router
