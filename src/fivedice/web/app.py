"""Puts the web app together."""

from fastapi import FastAPI

from fivedice import __version__
from fivedice.web.errors import add_error_handlers
from fivedice.web.guards import Guards, Serve, serve_at_once
from fivedice.web.site import Site


def create_web_app(site: Site, serve: Serve = serve_at_once) -> FastAPI:
    """The server and the phone app each add their routes to it, and the `App` as `state.app`."""
    # FastAPI's own docs pages need a CDN, so only the schema is served.
    web = FastAPI(title="fivedice", version=__version__, docs_url=None, redoc_url=None)
    web.state.site = site
    web.add_middleware(Guards, site=site, serve=serve)
    add_error_handlers(web)
    return web
