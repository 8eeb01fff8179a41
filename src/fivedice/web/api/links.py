"""The links that let other devices in."""

from typing import Annotated

import segno
from fastapi import Depends, Request
from pydantic import BaseModel, Field

from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message
from fivedice.web.context import TheApp, TheSite


class LinkView(BaseModel):
    link: str
    qr: list[str] = Field(description="The link's QR code, as rows of 0 and 1.")
    qr_svg: str = Field(description="The same code as a picture.")


async def _guests_address(request: Request, site: TheSite) -> str:
    return site.address_for_guests(request.headers["host"])


GuestsAddress = Annotated[str, Depends(_guests_address)]


def link_to(address: str, name: str, secret: str) -> LinkView:
    """The secret follows the `#`, which browsers never send, so no proxy can log it."""
    link = f"{address}/#{name}={secret}"
    code = segno.make_qr(link)
    rows = ["".join(map(str, row)) for row in code.matrix]
    return LinkView(link=link, qr=rows, qr_svg=code.svg_inline(omitsize=True, svgclass="qr"))


async def _check_shared(app: TheApp) -> None:
    if not app.access.shared:
        raise FivediceError(
            "not_shared",
            Message("This server is only for this computer. Start it with --lan to let phones in."),
        )


SHARED_ONLY = [Depends(_check_shared)]
