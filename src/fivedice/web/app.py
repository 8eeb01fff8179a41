"""Puts the web app together."""

import mimetypes

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from fivedice import __version__
from fivedice.web import api, joining, pages
from fivedice.web.context import STATIC, Club
from fivedice.web.errors import ErrorView, add_error_handlers
from fivedice.web.guards import Guards


def create_app(club: Club) -> FastAPI:
    # Some Windows registries call .js plain text, and browsers will not run such a module.
    mimetypes.add_type("text/javascript", ".js")
    # FastAPI's own docs pages need a CDN, so only the schema is served.
    app = FastAPI(title="fivedice", version=__version__, docs_url=None, redoc_url=None)
    app.state.club = club
    app.add_middleware(Guards, site=club.site)
    add_error_handlers(app)
    refusal = {"model": ErrorView, "description": "A refusal. Nothing has changed."}
    for router in (api.router, joining.router):
        app.include_router(router, prefix="/api/v1", responses={"default": refusal})
    app.include_router(pages.router)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app
