"""The JSON routes for keys, invitations and seats."""

from typing import Self

import segno
from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field, model_validator

from fivedice.app.views import GameView
from fivedice.host.access import NoKeyError, Visitor
from fivedice.host.door import CODE_LENGTH, Credentials
from fivedice.host.ids import device_id
from fivedice.host.seating import HandoverState
from fivedice.rules import FivediceError
from fivedice.store.games import SavedGame
from fivedice.web.context import Club, TheClub
from fivedice.web.credentials import ANY_VISITOR, HOUSE_ONLY, TheCredentials, TheVisitor, TheWallet
from fivedice.web.requests import Body


class JoinRequest(Body):
    """One of the things that links carry after their `#`, or a game's short code."""

    key: str | None = Field(default=None, max_length=200, description="The house key.")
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


class LinkView(BaseModel):
    link: str
    qr: list[str] = Field(description="The link's QR code, as rows of 0 and 1.")
    qr_svg: str = Field(description="The same code as a picture.")


class InvitationView(LinkView):
    address: str = Field(description="Where to type the code.")
    code: str | None = Field(description="Null once the game is over.")


class PassView(BaseModel):
    """What the sender is to this game. Unlike the view, it differs from one device to the next."""

    shared: bool = Field(description="Whether the server lets other devices in.")
    house: bool
    creator: bool
    seat: int | None
    seats: list[int] = Field(description="The seats that this device moves for.")
    device: str | None = Field(description="The id by which the view names this device.")
    may_sit: bool = Field(description="False once the creator has taken this device's seat back.")


class DeviceView(BaseModel):
    id: str
    seat: int | None
    creator: bool
    own: bool = Field(description="Whether it is the sender.")
    joined: str | None


class DevicesView(BaseModel):
    devices: list[DeviceView]


class HandoversView(BaseModel):
    handovers: list[HandoverState]


def pass_view(club: Club, saved: SavedGame, visitor: Visitor) -> PassView:
    shared = club.site.shared
    return PassView(
        shared=shared,
        house=visitor.house,
        creator=visitor.creator or not shared,
        seat=visitor.seat_in(saved),
        seats=visitor.seats_in(saved) if shared else [*range(len(saved.holders))],
        device=visitor.holder and device_id(saved.id, visitor.holder),
        may_sit=visitor.may_sit,
    )


def _link(request: Request, club: Club, name: str, secret: str) -> LinkView:
    """The secret follows the `#`, which browsers never send, so no proxy can log it."""
    link = f"{club.site.address_for_guests(request.headers['host'])}/#{name}={secret}"
    code = segno.make_qr(link)
    rows = ["".join(map(str, row)) for row in code.matrix]
    return LinkView(link=link, qr=rows, qr_svg=code.svg_inline(omitsize=True, svgclass="qr"))


async def _check_shared(club: TheClub) -> None:
    if not club.site.shared:
        raise FivediceError(
            "not_shared",
            "This server is only for this computer. Start it with --lan to let phones in.",
        )


router = APIRouter()
_SHARED = [Depends(_check_shared)]


@router.post("/join", dependencies=_SHARED)
def join(
    body: JoinRequest, request: Request, shown: TheCredentials, wallet: TheWallet, club: TheClub
) -> Joined:
    """Trade what a link or a code holds for a cookie, or a `Fivedice-Token` header."""
    door = club.door
    if body.key is not None:
        if not door.is_house(Credentials(body.key)):
            raise NoKeyError(
                "bad_key", "That house key has been replaced. Ask the owner for the new one."
            )
        wallet.keep_key(body.key)
        return Joined(game=None)
    token = door.token_for(shown)
    if body.seat is not None:
        game_id = club.seating.accept(body.seat, token, body.keep_seat)
    else:
        address = request.client.host if request.client else ""
        game_id = (
            door.invited_to(body.invite or "")
            if body.code is None
            else door.game_with_code(body.code, address)
        )
        door.admit(game_id, token)
    wallet.keep_token(token)
    return Joined(game=game_id)


@router.get("/house", dependencies=_SHARED + HOUSE_ONLY)
def get_house_link(request: Request, club: TheClub) -> LinkView:
    """The link that carries the house key."""
    return _link(request, club, "key", club.door.house_key())


@router.post("/house", dependencies=_SHARED)
def replace_house_key(
    request: Request, shown: TheCredentials, wallet: TheWallet, club: TheClub
) -> LinkView:
    """Make a new house key. The old one stops at once, and other creators become guests."""
    key = club.door.replace_house_key(shown)  # It checks the old key, which a retry still shows.
    wallet.keep_key(key)
    return _link(request, club, "key", key)


@router.get("/games/{id}/pass")
def get_pass(id: str, visitor: TheVisitor, club: TheClub) -> PassView:
    """What the sender may do in this game."""
    return pass_view(club, club.host.load(id), visitor)


@router.get("/games/{id}/invitation", dependencies=_SHARED + ANY_VISITOR)
def get_invitation(id: str, request: Request, club: TheClub) -> InvitationView:
    """The link and the short code for guests."""
    invitation = club.door.invitation(id)
    link = _link(request, club, "invite", invitation.key)
    half = CODE_LENGTH // 2
    code = f"{invitation.code[:half]} {invitation.code[half:]}".upper()
    return InvitationView(
        **link.model_dump(),
        address=link.link.partition("/#")[0],
        code=None if club.host.load(id).game.finished else code,
    )


@router.post("/games/{id}/invitation", dependencies=_SHARED)
def renew_invitation(
    id: str, request: Request, visitor: TheVisitor, club: TheClub
) -> InvitationView:
    """Make a new link and code. The old ones stop, and those who are in the game stay."""
    visitor.check_in_charge("renew the invitation")
    club.door.renew_invitation(id)
    return get_invitation(id, request, club)


@router.get("/games/{id}/devices", dependencies=_SHARED)
def get_devices(id: str, visitor: TheVisitor, club: TheClub) -> DevicesView:
    """The devices that have joined the game, with or without a seat."""
    visitor.check_in_charge("see its devices")
    saved = club.host.load(id)
    devices = [
        DeviceView(
            id=device_id(id, each.holder),
            seat=Visitor(holder=each.holder).seat_in(saved),
            creator=each.role == "creator",
            own=each.holder == visitor.holder,
            joined=each.joined,
        )
        for each in club.door.passes(id)
    ]
    return DevicesView(devices=devices)


@router.delete("/games/{id}/devices", dependencies=_SHARED)
def remove_device(id: str, device: str, visitor: TheVisitor, club: TheClub) -> GameView:
    """Shut a device out of the game and its rematches, and renew the invitation."""
    club.door.remove_device(id, device, visitor)
    return club.attend(club.host.load(id))


@router.post("/games/{id}/creator", dependencies=_SHARED + HOUSE_ONLY)
def stand_in(id: str, shown: TheCredentials, wallet: TheWallet, club: TheClub) -> GameView:
    """Give the sender a creator token too, as when the creator's phone has died."""
    with club.host.changing(id) as saved:
        club.door.admit(id, token := club.door.token_for(shown), "creator")
    wallet.keep_token(token)
    return club.attend(saved)


@router.post("/games/{id}/seats/{seat}", dependencies=_SHARED)
def take_seat(
    id: str, seat: int, shown: TheCredentials, visitor: TheVisitor, wallet: TheWallet, club: TheClub
) -> GameView:
    """Take a seat that has no phone, and give up any other."""
    club.seating.take(id, seat, token := club.door.token_for(shown), visitor)
    wallet.keep_token(token)
    return club.attend(club.host.load(id))


@router.delete("/games/{id}/seats/{seat}", dependencies=_SHARED)
def free_seat(
    id: str, seat: int, visitor: TheVisitor, club: TheClub, device: str | None = None
) -> GameView:
    """Give up one's own seat or, as the creator, take one back, if `device` holds it."""
    club.seating.free(id, seat, visitor, device)
    return club.attend(club.host.load(id))


@router.post("/games/{id}/seats/{seat}/handover", dependencies=_SHARED)
def hand_over(id: str, seat: int, request: Request, visitor: TheVisitor, club: TheClub) -> LinkView:
    """A link that moves the seat to the first device to open it."""
    visitor.check_in_charge("hand a seat to another phone")
    return _link(request, club, "seat", club.seating.offer(id, seat))


@router.get("/games/{id}/handovers", dependencies=_SHARED)
def get_handovers(id: str, visitor: TheVisitor, club: TheClub) -> HandoversView:
    """For each seat, whether its latest handover link is waiting, was used, or has ended."""
    visitor.check_in_charge("hand a seat to another phone")
    return HandoversView(handovers=club.seating.handovers(id))
