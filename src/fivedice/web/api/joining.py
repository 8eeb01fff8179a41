"""The JSON routes for keys, invitations and seats."""

from typing import Self

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field, model_validator

from fivedice.app.house.device_views import DeviceView, PassView
from fivedice.app.house.seating import HandoverState
from fivedice.app.play.game_view import GameView
from fivedice.web.api.guest_links import SHARED_ONLY, GuestsAddress, link_to
from fivedice.web.context import TheApp
from fivedice.web.credentials import (
    CREATOR_ONLY,
    HOUSE_ONLY,
    TheCookies,
    TheCredentials,
    TheVisitor,
)
from fivedice.web.qr_codes import LinkView
from fivedice.web.requests import Body
from fivedice.web.senders import sender_of


class JoinRequest(Body):
    """One of the things that links carry after their `#`, or a game's short code."""

    key: str | None = Field(
        default=None, max_length=200, description="The house key, or a member's."
    )
    invite: str | None = Field(default=None, max_length=200)
    seat: str | None = Field(default=None, max_length=200, description="From a handover link.")
    code: str | None = Field(default=None, max_length=200)
    keep_seat: bool = Field(
        default=False, description="Refuse a handover link if the sender holds another seat."
    )

    @model_validator(mode="after")
    def _exactly_one(self) -> Self:
        if len(self.model_dump(exclude_none=True, exclude={"keep_seat"})) != 1:
            raise ValueError("Give exactly one of key, invite, seat and code.")
        return self


class Joined(BaseModel):
    game: str | None = Field(description="The id of the game that is now open, if any.")


class InvitationView(LinkView):
    address: str = Field(description="Where to type the code.")
    code: str | None = Field(description="Null once the game is over.")


class DevicesView(BaseModel):
    devices: list[DeviceView]


class HandoversView(BaseModel):
    handovers: list[HandoverState]


def _invitation(address: str, key: str, code: str | None) -> InvitationView:
    return InvitationView(
        **link_to(address, "invite", key).model_dump(), address=address, code=code
    )


router = APIRouter()


@router.post("/join", dependencies=SHARED_ONLY)
def join(
    body: JoinRequest, request: Request, shown: TheCredentials, cookies: TheCookies, app: TheApp
) -> Joined:
    """Trade what a link or a code holds for a cookie, or a `Fivedice-Token` header."""
    if body.key is not None:
        app.access.accept_key(body.key, shown)
        # An owner who tries a member's link must not lose the house key by it.
        if not app.access.is_house(shown) or body.key == shown.key:
            cookies.grant_key(body.key)
        return Joined(game=None)
    device = cookies.grant_token()
    if body.seat is not None:
        return Joined(game=app.seating.accept(body.seat, device, body.keep_seat))
    if body.code is not None:
        address = sender_of(request.scope)
        return Joined(game=app.invitations.join_by_code(body.code, device, address))
    return Joined(game=app.invitations.join_by_link(body.invite or "", device))


@router.get("/house", dependencies=SHARED_ONLY + HOUSE_ONLY)
def get_house_link(address: GuestsAddress, app: TheApp) -> LinkView:
    """The link that carries the house key."""
    return link_to(address, "key", app.access.house_key())


@router.post("/house", dependencies=SHARED_ONLY)
def replace_house_key(
    address: GuestsAddress, shown: TheCredentials, cookies: TheCookies, app: TheApp
) -> LinkView:
    """Make a new house key. The old one stops at once, and other creators become guests."""
    key = app.access.replace_house_key(shown)  # It checks the old key, which a retry still shows.
    cookies.grant_key(key)
    return link_to(address, "key", key)


@router.get("/games/{id}/pass")
def get_pass(id: str, visitor: TheVisitor, app: TheApp) -> PassView:
    """What the sender may do in this game."""
    return app.seating.pass_view(app.play.load(id), visitor)


@router.get("/games/{id}/invitation", dependencies=SHARED_ONLY)
def get_invitation(
    id: str, visitor: TheVisitor, address: GuestsAddress, app: TheApp
) -> InvitationView:
    """The link and the short code for guests."""
    visitor.check_invited()
    return _invitation(address, *app.invitations.invitation(id))


@router.post("/games/{id}/invitation", dependencies=SHARED_ONLY + CREATOR_ONLY)
def renew_invitation(id: str, address: GuestsAddress, app: TheApp) -> InvitationView:
    """Make a new link and code. The old ones stop, and those who are in the game stay."""
    return _invitation(address, *app.invitations.renew(id))


@router.get("/games/{id}/devices", dependencies=SHARED_ONLY + CREATOR_ONLY)
def get_devices(id: str, visitor: TheVisitor, app: TheApp) -> DevicesView:
    """The devices that have joined the game, with or without a seat."""
    return DevicesView(devices=app.invitations.devices(id, visitor))


@router.delete("/games/{id}/devices", dependencies=SHARED_ONLY + CREATOR_ONLY)
def remove_device(id: str, device: str, visitor: TheVisitor, app: TheApp) -> GameView:
    """Shut a device out of the game and its rematches, and renew the invitation."""
    return app.play.view(app.invitations.remove_device(id, device, visitor))


@router.post("/games/{id}/creator", dependencies=SHARED_ONLY + HOUSE_ONLY)
def stand_in(id: str, cookies: TheCookies, app: TheApp) -> GameView:
    """Give the sender a creator token too, as when the creator's phone has died."""
    return app.play.view(app.invitations.stand_in(id, cookies.grant_token()))


@router.post("/games/{id}/seats/{seat}", dependencies=SHARED_ONLY)
def take_seat(
    id: str, seat: int, visitor: TheVisitor, cookies: TheCookies, app: TheApp
) -> GameView:
    """Take a seat that has no phone, and give up any other."""
    return app.play.view(app.seating.take(id, seat, cookies.grant_token(), visitor))


@router.delete("/games/{id}/seats/{seat}", dependencies=SHARED_ONLY)
def free_seat(
    id: str, seat: int, visitor: TheVisitor, app: TheApp, device: str | None = None
) -> GameView:
    """Give up one's own seat or, as the creator, take one back, if `device` holds it."""
    return app.play.view(app.seating.free(id, seat, visitor, device))


@router.post("/games/{id}/seats/{seat}/handover", dependencies=SHARED_ONLY + CREATOR_ONLY)
def hand_over(id: str, seat: int, address: GuestsAddress, app: TheApp) -> LinkView:
    """A link that moves the seat to the first device to open it."""
    return link_to(address, "seat", app.seating.offer(id, seat))


@router.get("/games/{id}/handovers", dependencies=SHARED_ONLY + CREATOR_ONLY)
def get_handovers(id: str, app: TheApp) -> HandoversView:
    """For each seat, whether its latest handover link is waiting, was used, or has ended."""
    return HandoversView(handovers=app.seating.handovers(id))
