"""Puts the web app together."""

from fastapi import FastAPI

from fivedice import __version__
from fivedice.app.application import App
from fivedice.web import api, pages
from fivedice.web.errors import add_error_handlers
from fivedice.web.events import Streams
from fivedice.web.guards import Guards
from fivedice.web.site import Site
from fivedice.web.static_files import STATIC, static_files


def create_web_app(app: App, site: Site) -> FastAPI:
    # FastAPI's own docs pages need a CDN, so only the schema is served.
    web = FastAPI(title="fivedice", version=__version__, docs_url=None, redoc_url=None)
    web.state.app, web.state.site, web.state.streams = app, site, Streams(app.play)
    web.add_middleware(Guards, site=site)
    add_error_handlers(web)
    web.mount(STATIC, static_files)
    web.include_router(api.router)
    web.include_router(pages.router)
    return web
