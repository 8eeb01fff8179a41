"""What a device is to a game. Unlike the game's view, this differs from one device to the next."""

from pydantic import BaseModel, Field

from fivedice.app.wording import Text
from fivedice.host.access import LOSSES, Visitor
from fivedice.host.ids import device_id
from fivedice.store.games import SavedGame


class PassView(BaseModel):
    """What the sender may do in this game."""

    shared: bool = Field(description="Whether the server lets other devices in.")
    house: bool
    member: bool = Field(description="Whether they are the owner, or another member of the house.")
    invited: bool = Field(description="False for a member who is only looking at the game.")
    creator: bool
    seat: int | None
    seats: list[int] = Field(description="The seats that this device moves for.")
    device: str | None = Field(description="The id by which the view names this device.")
    may_sit: bool = Field(description="False once the creator has taken this device's seat back.")
    loss: Text | None = Field(description="Why this device can do less than it could.")
    unattended: bool = Field(description="Whether all who ran the game have lost the right to.")


class DeviceView(BaseModel):
    id: str
    seat: int | None
    creator: bool
    own: bool = Field(description="Whether it is the sender.")
    joined: str | None


def pass_view(saved: SavedGame, visitor: Visitor, shared: bool, unattended: bool) -> PassView:
    return PassView(
        shared=shared,
        house=visitor.house,
        member=visitor.belongs,
        invited=visitor.invited,
        creator=visitor.creator or not shared,
        seat=visitor.seat_in(saved),
        seats=visitor.seats_in(saved) if shared else [*range(len(saved.holders))],
        device=visitor.holder and device_id(saved.id, visitor.holder),
        may_sit=visitor.may_sit,
        loss=visitor.loss and LOSSES[visitor.loss],
        unattended=unattended,
    )
