"""The links that let other devices in."""

from typing import Annotated

from fastapi import Depends, Request

from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message
from fivedice.web.context import TheApp, TheSite
from fivedice.web.qr_codes import LinkView, with_qr_code


async def _guests_address(request: Request, site: TheSite) -> str:
    return site.address_for_guests(request.headers["host"])


GuestsAddress = Annotated[str, Depends(_guests_address)]


def link_to(address: str, name: str, secret: str) -> LinkView:
    """The secret follows the `#`, which browsers never send, so no proxy can log it."""
    return with_qr_code(f"{address}/#{name}={secret}")


async def _check_shared(app: TheApp) -> None:
    if not app.access.shared:
        raise FivediceError(
            "not_shared",
            Message("This server is only for this computer. Start it with --lan to let phones in."),
        )


SHARED_ONLY = [Depends(_check_shared)]
