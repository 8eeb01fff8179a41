"""The cards of a game that is over, as rows of figures."""

from pydantic import BaseModel, Field

from fivedice.app.wording import Text
from fivedice.rules import Card
from fivedice.rules.pad.sums import Sum
from fivedice.store.results import Record


class CardRowView(BaseModel):
    name: Text
    kind: str = Field(description="heading, box, subtotal, bonus or total.")
    figures: list[list[str]] = Field(description="By player, and then by column or just one.")


def rows_of_cards(game: Record) -> list[CardRowView]:
    rules = game.rule_set
    cards = [player.card(rules) for player in game.players]
    totals = [[str(player.total)] for player in game.players]
    total = CardRowView(name=rules.total.name, kind="total", figures=totals)
    if not any(cards):
        return [total]

    def sums(row: Sum, card: Card | None) -> list[str]:
        return [str(figure.points) for figure in card.figures(row)] if card else [""]

    rows = []
    if len(rules.columns) > 1:
        headings = [[f"×{weight}" for weight in rules.columns]] * len(cards)
        rows.append(CardRowView(name="", kind="heading", figures=headings))
    filled = [card.boxes if card else {} for card in cards]
    for section in rules.sections:
        for box, boxes in section.rows:
            points = [[str(held.get(each.id, "")) for each in boxes] for held in filled]
            rows.append(CardRowView(name=box.name, kind="box", figures=points))
        rows += (
            CardRowView(name=row.name, kind=row.kind, figures=[sums(row, card) for card in cards])
            for row in section.sums
            if row.kind != "race"
        )
    return [*rows, total]
