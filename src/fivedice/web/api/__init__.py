"""The JSON routes."""

from fastapi import APIRouter

from fivedice.web.api import bots, coach, daily, friends, games, house_rules, practice, records
from fivedice.web.errors import ErrorView

_REFUSAL = {"model": ErrorView, "description": "A refusal. Nothing has changed."}


def api_router(for_server: bool = True) -> APIRouter:
    router = APIRouter(prefix="/api/v1", responses={"default": _REFUSAL})
    for module in (games, bots, coach, records, house_rules, daily, friends, practice):
        router.include_router(module.router)
    if for_server:
        from fivedice.web.api import events, joining, members  # The phone lacks their libraries.

        for module in (events, joining, members):
            router.include_router(module.router)
    return router
