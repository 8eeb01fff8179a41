"""The JSON routes for keys, invitations and seats."""

from typing import Self

import segno
from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field, model_validator

from fivedice.host.access import NoKeyError, Visitor
from fivedice.host.door import CODE_LENGTH, Credentials
from fivedice.rules import FivediceError
from fivedice.store.games import SavedGame
from fivedice.web.context import Club, TheClub
from fivedice.web.credentials import ANY_VISITOR, HOUSE_ONLY, TheCredentials, TheVisitor, TheWallet
from fivedice.web.requests import Body
from fivedice.web.views import GameView


class JoinRequest(Body):
    """One of the things that links carry after their `#`, or a game's short code."""

    key: str | None = Field(default=None, max_length=200, description="The house key.")
    invite: str | None = Field(default=None, max_length=200)
    seat: str | None = Field(default=None, max_length=200, description="From a handover link.")
    code: str | None = Field(default=None, max_length=200)

    @model_validator(mode="after")
    def _exactly_one(self) -> Self:
        if len(self.model_dump(exclude_none=True)) != 1:
            raise ValueError("Give exactly one of key, invite, seat and code.")
        return self


class Joined(BaseModel):
    game: str | None = Field(description="The id of the game that is now open, if any.")


class LinkView(BaseModel):
    link: str
    qr: list[str] = Field(description="The link's QR code, as rows of 0 and 1.")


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


def pass_view(club: Club, saved: SavedGame, visitor: Visitor) -> PassView:
    shared = club.site.shared
    return PassView(
        shared=shared,
        house=visitor.house,
        creator=visitor.creator or not shared,
        seat=visitor.seat_in(saved),
        seats=visitor.seats_in(saved) if shared else [*range(len(saved.holders))],
    )


def _link(request: Request, club: Club, name: str, secret: str) -> LinkView:
    """The secret follows the `#`, which browsers never send, so no proxy can log it."""
    link = f"{club.site.address_for_guests(request.headers['host'])}/#{name}={secret}"
    return LinkView(link=link, qr=["".join(map(str, row)) for row in segno.make_qr(link).matrix])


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
    if body.seat is not None:
        game_id, token = door.accept_seat(body.seat, shown.token)
    else:
        address = request.client.host if request.client else ""
        game_id = (
            door.invited_to(body.invite or "")
            if body.code is None
            else door.game_with_code(body.code, address)
        )
        token = door.admit(game_id, shown.token)
    wallet.keep_token(token)
    return Joined(game=game_id)


@router.get("/house", dependencies=_SHARED + HOUSE_ONLY)
def get_house_link(request: Request, club: TheClub) -> LinkView:
    """The link that carries the house key."""
    return _link(request, club, "key", club.door.house_key())


@router.post("/house", dependencies=_SHARED + HOUSE_ONLY)
def replace_house_key(
    request: Request, shown: TheCredentials, wallet: TheWallet, club: TheClub
) -> LinkView:
    """Make a new house key. The old one stops at once, and other creators become guests."""
    key = club.door.replace_house_key(shown.token)
    club.streams.close_all()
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


@router.post("/games/{id}/creator", dependencies=_SHARED + HOUSE_ONLY)
def stand_in(id: str, shown: TheCredentials, wallet: TheWallet, club: TheClub) -> GameView:
    """Give the sender a creator token too, as when the creator's phone has died."""
    with club.host.changing(id) as saved:
        token = club.door.admit(id, shown.token, "creator")
    wallet.keep_token(token)
    return club.attend(saved)


@router.post("/games/{id}/seats/{seat}", dependencies=_SHARED + ANY_VISITOR)
def take_seat(
    id: str, seat: int, shown: TheCredentials, wallet: TheWallet, club: TheClub
) -> GameView:
    """Take a seat that has no phone, and give up any other."""
    wallet.keep_token(club.door.take_seat(id, seat, shown.token))
    return club.attend(club.host.load(id))


@router.delete("/games/{id}/seats/{seat}", dependencies=_SHARED)
def free_seat(id: str, seat: int, visitor: TheVisitor, club: TheClub) -> GameView:
    """Give up one's own seat or, as the creator, take one back."""
    club.door.free_seat(id, seat, visitor)
    return club.attend(club.host.load(id))


@router.post("/games/{id}/seats/{seat}/handover", dependencies=_SHARED)
def hand_over(id: str, seat: int, request: Request, visitor: TheVisitor, club: TheClub) -> LinkView:
    """A link that moves the seat to the first device to open it."""
    visitor.check_in_charge("hand a seat to another phone")
    return _link(request, club, "seat", club.door.offer_seat(id, seat))
