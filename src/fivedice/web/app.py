"""Puts the web app together."""

import mimetypes

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from fivedice import __version__
from fivedice.web import api, pages
from fivedice.web.context import STATIC, Club
from fivedice.web.errors import add_error_handlers
from fivedice.web.guards import Guards


def create_app(club: Club) -> FastAPI:
    # Some Windows registries call .js plain text, and browsers will not run such a module.
    mimetypes.add_type("text/javascript", ".js")
    # FastAPI's own docs pages need a CDN, so only the schema is served.
    app = FastAPI(title="fivedice", version=__version__, docs_url=None, redoc_url=None)
    app.state.club = club
    app.add_middleware(Guards, site=club.site)
    add_error_handlers(app)
    app.include_router(api.router)
    app.include_router(pages.router)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app
