"""What the routes share: the host and the templates."""

from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request
from fastapi.templating import Jinja2Templates
from jinja2 import Environment, PackageLoader, StrictUndefined

from fivedice.host.host import Host

STATIC = Path(__file__).parent / "static"

templates = Jinja2Templates(
    env=Environment(
        loader=PackageLoader("fivedice.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
)


async def _host(request: Request) -> Host:
    host: Host = request.app.state.host
    return host


TheHost = Annotated[Host, Depends(_host)]
