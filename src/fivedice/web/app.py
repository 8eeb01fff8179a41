"""Puts the web app together."""

from fastapi import FastAPI

from fivedice import __version__
from fivedice.app.application import App
from fivedice.web.errors import add_error_handlers
from fivedice.web.guards import Guards
from fivedice.web.site import Site


def create_web_app(app: App, site: Site) -> FastAPI:
    """It has no routes yet. The server and the phone app each add those that they serve."""
    # FastAPI's own docs pages need a CDN, so only the schema is served.
    web = FastAPI(title="fivedice", version=__version__, docs_url=None, redoc_url=None)
    web.state.app, web.state.site = app, site
    web.add_middleware(Guards, site=site)
    add_error_handlers(web)
    return web
