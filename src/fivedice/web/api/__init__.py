"""The JSON routes."""

from fastapi import APIRouter

from fivedice.web.api import coach, games, joining, records
from fivedice.web.errors import ErrorView

_REFUSAL = {"model": ErrorView, "description": "A refusal. Nothing has changed."}

router = APIRouter(prefix="/api/v1", responses={"default": _REFUSAL})
for module in (games, joining, coach, records):
    router.include_router(module.router)
