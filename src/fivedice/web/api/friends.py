"""The JSON routes for games in links, and for comparing those with the same dice."""

from functools import partial

from fastapi import APIRouter
from pydantic import Field

from fivedice.app.friends.link_views import ReceivedView
from fivedice.app.friends.same_dice import SameDiceView
from fivedice.app.wording import Text
from fivedice.rules.text.messages import Message
from fivedice.web.api.guest_links import GuestsAddress
from fivedice.web.context import TheApp, TheSite
from fivedice.web.credentials import ANY_VISITOR, MEMBERS_ONLY, TheCredentials, TheVisitor
from fivedice.web.qr_codes import LinkView, with_qr_code
from fivedice.web.requests import WhoIsWho
from fivedice.web.site import Site

router = APIRouter()


class GameLinkView(LinkView):
    more: list[LinkView] = Field(description="The other parts of an evening that is too long.")
    advice: Text | None = Field(description="How a friend can use it, if a tap may not do.")


class SentLink(WhoIsWho):
    link: str = Field(description="It may be a whole message, with several links.")
    update: bool | None = Field(None, description="Take its corrections, or keep both games.")
    dry_run: bool = False


@router.get("/games/{id}/link", dependencies=ANY_VISITOR)
def get_link(
    id: str,
    address: GuestsAddress,
    shown: TheCredentials,
    site: TheSite,
    app: TheApp,
    series: bool = False,
) -> GameLinkView:
    """A finished game, or its whole evening, in a link. All of it stands after the `#`."""
    also = partial(app.access.may_see, shown=shown) if series else None
    first, *more = map(with_qr_code, app.game_links.links_to(id, address, also))
    return GameLinkView(**first.model_dump(), more=more, advice=_advice(site))


@router.post("/links", dependencies=MEMBERS_ONLY)
def receive_link(
    body: SentLink, shown: TheCredentials, app: TheApp, dry_run: bool = False
) -> ReceivedView:
    """Add a link's games to the record book, each only once."""
    member = app.access.member(shown)
    return app.game_links.receive(
        body.link,
        dry_run=dry_run or body.dry_run,
        same=body.same,
        update=body.update,
        member=member.id if member else None,
    )


@router.get("/games/{id}/same-dice")
def get_same_dice(
    id: str, visitor: TheVisitor, app: TheApp, against: str | None = None
) -> SameDiceView:
    """All who have finished this solo game's dice. Only the house is told of the others."""
    return app.same_dice.result(id, against, with_others=visitor.belongs)


def _advice(site: Site) -> str | None:
    if site.app_address:
        return None
    if site.shared:
        return Message(
            "A tap on this link works for the members of this house. "
            "Anyone else copies it, and chooses Paste a link in their own fivedice."
        )
    return Message(
        "A tap on this link works only on this computer. "
        "Your friend copies it, and chooses Paste a link in their own fivedice."
    )
