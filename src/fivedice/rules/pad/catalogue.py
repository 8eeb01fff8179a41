"""The rule sets that fivedice knows, by their ids."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

from fivedice.rules.errors import NotationError
from fivedice.rules.pad.boxes import YAHTZEE_BOXES
from fivedice.rules.pad.house_rules import with_changes
from fivedice.rules.pad.joker import Joker
from fivedice.rules.pad.related_games import (
    CLASSIC_YACHT_BOXES,
    KNIFFEL_BOXES,
    MAXI_YATZY_BOXES,
    YACHT_BOXES,
    YATZY_BOXES,
)
from fivedice.rules.pad.rule_set import RuleSet
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import one_of, quoted

YAHTZEE = RuleSet(
    "yahtzee",
    Message("Official rules"),
    Message(
        "Another Yahtzee is a Joker. It must go in its own upper box if that is open, or else in "
        "any lower box for full points."
    ),
    YAHTZEE_BOXES,
)

_YATZY = RuleSet(
    "yatzy",
    Message("Yatzy"),
    Message("The Nordic game: 15 boxes with pairs, a bonus of 50, and no Joker."),
    YATZY_BOXES,
    upper_bonus=50,
    yahtzee_box="yatzy",
    yahtzee_bonus=0,
    joker=Joker.NONE,
)

_BY_ID = {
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
            edition_of="yahtzee",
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
            edition_of="yahtzee",
        ),
        replace(
            YAHTZEE,
            id="yahtzee-plain",
            name=Message("No Joker"),
            summary=Message("Another Yahtzee is a roll like any other: no Joker and no 100 bonus."),
            joker=Joker.NONE,
            yahtzee_bonus=0,
            edition_of="yahtzee",
        ),
        replace(
            YAHTZEE,
            id="kniffel",
            name=Message("Kniffel"),
            summary=Message(
                "The German game. Another Kniffel earns 50, and full points in any open box."
            ),
            rows=KNIFFEL_BOXES,
            yahtzee_bonus=50,
            joker=Joker.HIGHEST,
        ),
        _YATZY,
        replace(
            _YATZY,
            id="yatzy-forced",
            name=Message("Forced Yatzy"),
            summary=Message("The boxes are filled from the top down, and 42 earns the bonus."),
            upper_target=42,
            in_order=True,
            edition_of="yatzy",
        ),
        replace(
            _YATZY,
            id="maxi-yatzy",
            name=Message("Maxi Yatzy"),
            summary=Message("Six dice, 20 boxes, and a bonus of 100."),
            rows=MAXI_YATZY_BOXES,
            upper_target=84,
            upper_bonus=100,
            dice=6,
        ),
        replace(
            YAHTZEE,
            id="triple-yahtzee",
            name=Message("Triple Yahtzee"),
            summary=Message("Three columns at once, which count once, twice and three times."),
            columns=(1, 2, 3),
            bonus_with_a_zero=False,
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
            edition_of="yacht",
            yahtzee_box="yacht",
            yahtzee_bonus=0,
            joker=Joker.NONE,
        ),
    )
}
RULE_SETS: Mapping[str, RuleSet] = MappingProxyType(_BY_ID)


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
