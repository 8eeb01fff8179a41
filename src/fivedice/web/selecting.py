"""Which games a request for history or statistics is about."""

from typing import Annotated

from fastapi import Depends, Query

from fivedice.app.book.figures import Selection

PageNumber = Annotated[int, Query(ge=1, le=10**9)]


async def _selection(
    player: str = "",
    since: Annotated[str, Query(alias="from", description="An ISO date.")] = "",
    until: Annotated[str, Query(alias="to", description="That day is included.")] = "",
    rules: str = "",
    no_bots: bool = False,
    no_hints: bool = False,
) -> Selection:
    return Selection(player.strip(), since, until, rules, not no_bots, not no_hints)


TheSelection = Annotated[Selection, Depends(_selection)]
