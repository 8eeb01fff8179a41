"""House rules: changes to a rule set's bonuses and fixed points, which its id spells out."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from fivedice.rules.errors import NotationError
from fivedice.rules.pad.joker import Joker
from fivedice.rules.pad.rule_set import RuleSet
from fivedice.rules.pad.sums import bonus_name
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import all_of, one_of, quoted


class Figure(NamedTuple):
    """A number of points that a house may change. Without `points`, the dice are added up."""

    name: str
    points: int | None
    allowed: range


def figures_of(rules: RuleSet) -> dict[str, Figure]:
    """By key, in the order of the card."""
    most_upper = rules.dice * sum(row.face or 0 for row in rules.rows)
    figures = {
        "upper_bonus": Figure(Message("Upper bonus"), rules.upper_bonus, range(101)),
        # Translators: the subtotal that earns the upper bonus, as in "Bonus at 63".
        "upper_target": Figure(Message("Bonus at"), rules.upper_target, range(1, most_upper + 1)),
    }
    for box in rules.rows:
        if box.fixed or box.id == "full_house":
            figures[box.id] = Figure(box.name, box.fixed, range(1, 101))
    if rules.yahtzee_bonus or rules.yahtzee_box == "yahtzee":
        # The solver knows Kniffel's Joker by its bonus, so that cannot be 0.
        allowed = range(rules.joker is Joker.HIGHEST, 201)
        figures["yahtzee_bonus"] = Figure(bonus_name(rules.game), rules.yahtzee_bonus, allowed)
    return figures


def with_changes(base: RuleSet, text: str) -> RuleSet:
    """For the part of an id after its colon, such as "upper_bonus=50,full_house=30"."""
    figures, changes = figures_of(base), dict[str, int]()
    for part in text.split(",", len(figures)):
        match = re.fullmatch(r"\s*(\w+)\s*=\s*(-?[0-9]{1,6})\s*", part)
        if not match or match[1] not in figures or match[1] in changes:
            raise NotationError(
                "unknown_rules",
                Message(
                    "Cannot read %(given)s as a house rule. Write it like upper_bonus=50, and give "
                    "%(keys)s at most once.",
                    given=quoted(part),
                    keys=one_of(figures),
                ),
            )
        changes[match[1]] = _checked(figures[match[1]], int(match[2]))
    return _changed(base, frozenset(c for c in changes.items() if c[1] != figures[c[0]].points))


def _checked(figure: Figure, points: int) -> int:
    if points not in figure.allowed:
        raise NotationError(
            "unknown_rules",
            Message(
                "%(name)s can be %(lowest)s to %(highest)s points, not %(points)s.",
                name=figure.name,
                lowest=figure.allowed[0],
                highest=figure.allowed[-1],
                points=points,
            ),
        )
    return points


@lru_cache(maxsize=64)
def _changed(base: RuleSet, pairs: frozenset[tuple[str, int]]) -> RuleSet:
    if not (changes := dict(sorted(pairs))):
        return base
    return replace(
        base,
        id=f"{base.id}:{','.join(f'{key}={points}' for key, points in changes.items())}",
        name=Message("House rules"),
        summary=Message("%(sentence)s.", sentence=in_words(base, changes)),
        origin=base,
        rows=tuple(
            replace(box, fixed=changes[box.id]) if box.id in changes else box for box in base.rows
        ),
        upper_bonus=changes.get("upper_bonus", base.upper_bonus),
        upper_target=changes.get("upper_target", base.upper_target),
        yahtzee_bonus=changes.get("yahtzee_bonus", base.yahtzee_bonus),
    )


def changes_in(rules: RuleSet) -> dict[str, int]:
    pairs = (part.partition("=") for part in rules.id.partition(":")[2].split(",") if part)
    return {key: int(points) for key, _, points in pairs}


def in_words(base: RuleSet, changes: Mapping[str, int]) -> Message:
    # Translators: one house rule, as in "Full House 30".
    each = (
        Message("%(name)s %(points)s", name=figure.name, points=changes[key])
        for key, figure in figures_of(base).items()
        if key in changes
    )
    # Translators: as in "Official rules, with Upper bonus 50 and Full House 30".
    return Message("%(rules)s, with %(changes)s", rules=base.name, changes=all_of(each))
