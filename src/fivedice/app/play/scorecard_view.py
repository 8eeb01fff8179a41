"""A rule set's blank pad as every client sees it."""

from pydantic import BaseModel, Field

from fivedice.app.wording import Text, cached_for_reader
from fivedice.rules import Box, RuleSet
from fivedice.rules.pad.joker import Joker
from fivedice.rules.pad.rule_set import Row, Section
from fivedice.rules.pad.sums import Sum
from fivedice.rules.text.words import in_letters


class BoxView(BaseModel):
    id: str
    name: Text
    needs: Text
    pays: Text
    example: list[int]
    example_points: int
    face: int | None = Field(description="The face that an upper box counts.")
    values: list[int] = Field(description="All the points that the box can hold.")
    five_alike: dict[int, int] = Field(description="Points only five alike can make, to the face.")


class BoxRowView(BaseModel):
    name: Text
    box_ids: list[str] = Field(description="One for each column.")


class SumView(BaseModel):
    id: str
    kind: str = Field(description="race, subtotal, bonus or total.")
    name: Text
    note: Text | None


class SectionView(BaseModel):
    box_rows: list[BoxRowView]
    sums: list[SumView]


class ScorecardView(BaseModel):
    name: Text
    summary: Text
    dice_count: int
    dice_in_letters: Text
    weights: list[int] = Field(description="One for each column.")
    in_order: bool
    boxes: list[BoxView]
    sections: list[SectionView]
    total_row: SumView
    upper_target: int
    upper_bonus: int
    yahtzee_box: str
    yahtzee_name: Text
    yahtzee_boxes: list[str] = Field(description="The ids of that row's boxes.")
    yahtzee_bonus: int
    has_joker: bool
    has_joker_after_a_zero: bool


@cached_for_reader(64)
def scorecard_of(rules: RuleSet) -> ScorecardView:
    return ScorecardView(
        name=rules.name,
        summary=rules.summary,
        dice_count=rules.dice,
        dice_in_letters=in_letters(rules.dice),
        weights=list(rules.columns),
        in_order=rules.in_order,
        boxes=[*map(_box, rules.boxes)],
        sections=[*map(_section, rules.sections)],
        total_row=_sum(rules.total),
        upper_target=rules.upper_target,
        upper_bonus=rules.upper_bonus,
        yahtzee_box=rules.yahtzee_box,
        yahtzee_name=rules.game,
        yahtzee_boxes=[box.id for box in rules.yahtzee_boxes],
        yahtzee_bonus=rules.yahtzee_bonus,
        has_joker=rules.joker is not Joker.NONE,
        has_joker_after_a_zero=rules.joker not in (Joker.NONE, Joker.HIGHEST),
    )


def _section(section: Section) -> SectionView:
    return SectionView(box_rows=[*map(_row, section.rows)], sums=[*map(_sum, section.sums)])


def _row(row: Row) -> BoxRowView:
    return BoxRowView(name=row.box.name, box_ids=[box.id for box in row.boxes])


def _sum(row: Sum) -> SumView:
    return SumView(id=row.id, kind=row.kind, name=row.name, note=row.note)


def _box(box: Box) -> BoxView:
    return BoxView(
        id=box.id,
        name=box.name,
        needs=box.needs,
        pays=box.pays,
        example=list(box.example),
        example_points=box.points(box.example),
        face=box.face,
        values=list(box.values),
        five_alike={value: dice[0] for value in box.values if (dice := box.only_all_alike(value))},
    )
