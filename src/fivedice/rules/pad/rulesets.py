"""A rule set is a frozen value: its boxes, its bonuses and its Joker rule."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from types import MappingProxyType

from fivedice.rules.errors import NotationError
from fivedice.rules.pad.boxes import YAHTZEE_BOXES, Box, BoxLike, as_text
from fivedice.rules.pad.house_rules import with_changes
from fivedice.rules.pad.related_games import CLASSIC_YACHT_BOXES, YACHT_BOXES, YATZY_BOXES
from fivedice.rules.pad.spelling import spelling_key
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import one_of, quoted


class Joker(Enum):
    """Where five alike may go once the Yahtzee box is filled."""

    NONE = "none"
    FORCED = "forced"
    FREE = "free"
    OPEN = "open"


@dataclass(frozen=True)
class RuleSet:
    id: str
    name: Message = field(repr=False)
    summary: Message = field(repr=False)
    boxes: tuple[Box, ...] = field(repr=False, hash=False)
    upper_target: int = field(default=63, repr=False)
    upper_bonus: int = field(default=35, repr=False)
    yahtzee_box: str = field(default="yahtzee", repr=False)
    yahtzee_bonus: int = field(default=100, repr=False)
    joker: Joker = field(default=Joker.FORCED, repr=False)

    def box(self, name: BoxLike) -> Box:
        """The box with this id, or with a name that people use for it."""
        name = as_text(name)
        box = self.find_box(name) if isinstance(name, str) else None
        if box is None:
            ids = one_of(box.id for box in self.boxes)
            raise NotationError(
                "unknown_box",
                Message("There is no box %(given)s. Use %(ids)s.", given=quoted(name), ids=ids),
            )
        return box

    @property
    def game(self) -> str:
        """Each game is named after its box for five alike."""
        return self.box(self.yahtzee_box).name

    @property
    def base(self) -> "RuleSet":
        """The built-in rule set that these house rules change, or else this one."""
        return RULE_SETS.get(self.id.partition(":")[0], self) if ":" in self.id else self

    @property
    def title(self) -> str:
        """For a heading. The names of Yahtzee's rule sets do not say which game they are."""
        return self.game if self.yahtzee_box == YAHTZEE.yahtzee_box else self.base.name

    @cached_property
    def upper_ids(self) -> frozenset[str]:
        return frozenset(box.id for box in self.boxes if box.upper)

    @cached_property
    def highest_total(self) -> int:
        bonuses = self.upper_bonus + self.yahtzee_bonus * (len(self.boxes) - 1)
        return bonuses + sum(box.values[-1] for box in self.boxes)

    def find_box(self, name: str) -> Box | None:
        return self._spellings.get(name) or self._spellings.get(spelling_key(name))

    @cached_property
    def _spellings(self) -> dict[str, Box]:
        return {
            spelling: box
            for box in self.boxes
            for spelling in (box.id, *map(spelling_key, (box.id, box.name, *box.aliases)))
        }


YAHTZEE = RuleSet(
    "yahtzee",
    Message("Official rules"),
    Message(
        "Another Yahtzee is a Joker. It must go in its own upper box if that is open, or else in "
        "any lower box for full points."
    ),
    YAHTZEE_BOXES,
)

RULE_SETS: Mapping[str, RuleSet] = MappingProxyType(
    {
        rules.id: rules
        for rules in (
            YAHTZEE,
            replace(
                YAHTZEE,
                id="yahtzee-free-joker",
                name=Message("Free Joker"),
                summary=Message(
                    "Another Yahtzee may go in any open box. It counts as a Full House or a "
                    "straight only once its own upper box is filled."
                ),
                joker=Joker.FREE,
            ),
            replace(
                YAHTZEE,
                id="yahtzee-open-joker",
                name=Message("Open Joker"),
                summary=Message(
                    "Another Yahtzee may go in its own upper box, or in any open lower box "
                    "for full points."
                ),
                joker=Joker.OPEN,
            ),
            replace(
                YAHTZEE,
                id="yahtzee-plain",
                name=Message("No Joker"),
                summary=Message(
                    "Another Yahtzee is a roll like any other: no Joker and no 100 bonus."
                ),
                joker=Joker.NONE,
                yahtzee_bonus=0,
            ),
            RuleSet(
                "yatzy",
                Message("Yatzy"),
                Message("The Nordic game: 15 boxes with pairs, a bonus of 50, and no Joker."),
                YATZY_BOXES,
                upper_bonus=50,
                yahtzee_box="yatzy",
                yahtzee_bonus=0,
                joker=Joker.NONE,
            ),
            RuleSet(
                "yacht",
                Message("Modern Yacht"),
                Message("12 boxes, straights that pay 15 and 30, a bonus of 35, and no Joker."),
                YACHT_BOXES,
                yahtzee_box="yacht",
                yahtzee_bonus=0,
                joker=Joker.NONE,
            ),
            RuleSet(
                "yacht-classic",
                Message("Classic Yacht"),
                Message(
                    "The traditional game: 12 boxes, 30 for either straight of five dice, "
                    "no bonus and no Joker."
                ),
                CLASSIC_YACHT_BOXES,
                upper_bonus=0,
                yahtzee_box="yacht",
                yahtzee_bonus=0,
                joker=Joker.NONE,
            ),
        )
    }
)


def rule_set(rules: str | RuleSet) -> RuleSet:
    """An id may have house rules after a colon, as in "yahtzee:upper_bonus=50"."""
    if isinstance(rules, RuleSet):
        return rules
    base, colon, changes = rules.partition(":") if isinstance(rules, str) else ("", "", "")
    if base not in RULE_SETS:
        raise NotationError(
            "unknown_rules",
            Message(
                "There is no rule set %(given)s. Use %(ids)s.",
                given=quoted(rules),
                ids=one_of(RULE_SETS),
            ),
        )
    return with_changes(RULE_SETS[base], changes) if colon else RULE_SETS[base]
