"""What every route can ask for."""

from typing import Annotated

from fastapi import Depends, Request

from fivedice.app.application import App
from fivedice.web.site import Site

# These are async only because FastAPI would send a plain function to another thread.


async def _app(request: Request) -> App:
    app: App = request.app.state.app
    return app


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheApp = Annotated[App, Depends(_app)]
TheSite = Annotated[Site, Depends(_site)]
