"""The HTML routes."""

from fastapi import APIRouter

from fivedice.web.pages import learning, play, printing, records

router = APIRouter(include_in_schema=False)
for module in (play, learning, printing, records):
    router.include_router(module.router)
