"""The HTML routes."""

from fastapi import APIRouter

from fivedice.web import language
from fivedice.web.pages import learning, play, printing, records

router = APIRouter(include_in_schema=False)
for module in (play, learning, printing, records, language):
    router.include_router(module.router)
