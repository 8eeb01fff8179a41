"""The JSON routes by which the owner says who belongs to the house."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path
from pydantic import BaseModel

from fivedice.app.house.members import Member
from fivedice.web.api.guest_links import SHARED_ONLY, GuestsAddress, link_to
from fivedice.web.context import TheApp
from fivedice.web.credentials import HOUSE_ONLY
from fivedice.web.qr_codes import LinkView
from fivedice.web.requests import Body

router = APIRouter(dependencies=SHARED_ONLY + HOUSE_ONLY)

_MemberId = Annotated[int, Path(ge=0, lt=2**63)]


class NewMember(Body):
    name: str


class MemberView(BaseModel):
    id: int
    name: str


class MembersView(BaseModel):
    members: list[MemberView]


def _view(member: Member) -> MemberView:
    return MemberView(id=member.id, name=member.name)


@router.get("/members")
def get_members(app: TheApp) -> MembersView:
    """The members of the house, other than its owner."""
    return MembersView(members=[*map(_view, app.members.all())])


@router.post("/members", status_code=HTTPStatus.CREATED)
def add_member(body: NewMember, app: TheApp) -> MemberView:
    """Make someone a member. A repeated name adds no other."""
    return _view(app.members.add(body.name))


@router.get("/members/{member}")
def get_members_link(member: _MemberId, address: GuestsAddress, app: TheApp) -> LinkView:
    """The link that carries this member's key."""
    for each in app.members.all():
        if each.id == member:
            return link_to(address, "key", each.key)
    raise HTTPException(HTTPStatus.NOT_FOUND)


@router.delete("/members/{member}", status_code=HTTPStatus.NO_CONTENT)
def remove_member(member: _MemberId, app: TheApp) -> None:
    """End a membership. Their key stops at once, and their games stay."""
    app.members.remove(member)
