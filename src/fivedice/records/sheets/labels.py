"""What a heading stands for."""

import re
from functools import lru_cache

from fivedice.records.sheets.cells import plain
from fivedice.rules import RULE_SETS

_FIVE = "(yahtzees?|yatzy|yacht|y|yz|ytz)"
_SUM = "((sub)?(total|sum|score|points|pts|tot))"
_HEADINGS = {
    "game": r"(game|match|round)?(id|no|nr|num|number)?",
    "date": r"(game|play)?date(played|time)?|day|played(on|at)?|when|datum|timestamp",
    "player": r"(player|person)s?(name)?|name|who",
    "box": r"(score|scoring)?(category|box|field|combination|combo|row|item|type|task)(name)?",
    "yahtzee_bonus": rf"({_FIVE}bonus(es)?|(bonus|extra|additional){_FIVE}|yb)"
    rf"({_SUM}|count|ticks|checks)?"
    r"|(tick|check|x)?foreachbonus|score100per.*|lowerbonus",
    "upper_bonus": r"(upper|top)(section)?bonus|bonus(upper|top)|ub|bonus(35|50|if.*|63.*)|35bonus",
    "bonus": r"bonus(points)?",
    "upper": rf"(upper|top)(section|half)?({_SUM})*((with|incl|plus)bonus)?"
    rf"|{_SUM}(of)?(the)?(upper|top)(section|half)?|{_SUM}(with|incl|plus|before)bonus",
    "lower": rf"(lower|bottom)(section|half)?({_SUM})*"
    rf"|{_SUM}(of)?(the)?(lower|bottom)(section|half)?",
    "grand": rf"(grand|final|game|overall){_SUM}(score)?|final",
    "sum": rf"({_SUM}){{1,2}}|value",
    "rules": r"rules|ruleset",
    "bot": r"bot",
    "hints": r"hints",
    "left": r"left",
}
_PATTERNS = {label: re.compile(pattern) for label, pattern in _HEADINGS.items()}
# Headings over columns that can hold numbers, and yet are nobody's scores.
_ASIDE = re.compile(
    r"\b(how to|max(imum)?|min(imum)?|par|target|aim|goal|example|possible|average|avg|mean|median"
    r"|best|worst|high(est)?|low(est)?|record|wins?|winner|winning|won|loss(es)?|diff(erence)?|margin"
    r"|lead|running|cumulative|combined|rank|place|position|year|month|week|time|duration|minutes"
    r"|both|gap|top|together|need(ed|s)?|notes?|comments?|remarks?|count|games|totals?|sum|index|unnamed|column)\b",
    re.IGNORECASE,
)

_FOOTER = re.compile(
    r"((grand |sub)?totals?|sums?|averages?|avg\.?|mean|median|best|worst|highest|lowest|top"
    r"|max(imum)?|min(imum)?|wins|count)( scores?| games?| won)?:?",
    re.IGNORECASE,
)

SUMS = ("upper", "lower", "grand", "sum")
BONUSES = ("upper_bonus", "yahtzee_bonus", "bonus")


@lru_cache(maxsize=8192)
def label_of(text: str) -> str | None:
    """One of the headings above, or "box:" and a box's id."""
    if not 0 < len(text) <= 80:
        return None
    text = plain(text)
    if text == "#":
        return "game"
    # "7. Three of a Kind (add all dice)", "Aces = 1" and "Full House: 25" all name just a box.
    bare = re.split(r"\s*[(\[=:]|\s[-–]\s", re.sub(r"^\d{1,2}[.)]\s+(?=\w)", "", text))[0]
    for words in (text, re.sub(r"[⚀-⚅]|\s(25|30|40|50)$", "", bare)):
        key = re.sub(r"[\W_]", "", words.casefold())
        if not key:
            continue
        if label := next((n for n, pattern in _PATTERNS.items() if pattern.fullmatch(key)), None):
            return label
        boxes = [box for rules in RULE_SETS.values() if (box := rules.find_box(words))]
        if boxes and re.search(r"[^\W\d]|^\d$", words):
            # "Yatzy" is another name for one game's box, and the very name of another's.
            return f"box:{max(boxes, key=lambda box: box.id == key).id}"
    return None


def is_box(label: str | None) -> bool:
    return label is not None and label.startswith("box:")


def names_a_card(texts: list[str]) -> bool:
    """Whether these are a card's headings. Bare digits and letters are not enough."""
    return len({label for text in texts if len(text) > 1 and is_box(label := label_of(text))}) >= 4


def is_aside(text: str) -> bool:
    return bool(_ASIDE.search(plain(text).replace("_", " ")))


@lru_cache(maxsize=8192)
def is_footer(text: str) -> bool:
    """The label of a row that sums up those above it."""
    return bool(_FOOTER.fullmatch(plain(text)))


@lru_cache(maxsize=8192)
def label_on_card(text: str) -> str | None:
    """Among a card's boxes, a looser wording is enough for a total or a bonus."""
    words = text.lower()
    if label := label_of(text):
        return label
    if "bonus" in words and re.search("yahtzee|yatzy", words):
        return "yahtzee_bonus"
    return "sum" if "total" in words and not is_aside(re.sub("totals?", "", words)) else None
