"""Puts the web app together."""

from fastapi import FastAPI

from fivedice import __version__
from fivedice.web import api, pages
from fivedice.web.context import Club
from fivedice.web.errors import add_error_handlers
from fivedice.web.guards import Guards
from fivedice.web.static_files import static_route


def create_app(club: Club) -> FastAPI:
    # FastAPI's own docs pages need a CDN, so only the schema is served.
    app = FastAPI(title="fivedice", version=__version__, docs_url=None, redoc_url=None)
    app.state.club = club
    app.add_middleware(Guards, site=club.site)
    add_error_handlers(app)
    app.routes.append(static_route)
    app.include_router(api.router)
    app.include_router(pages.router)
    return app
