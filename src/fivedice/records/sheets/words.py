"""What the words on a sheet mean. The words themselves are in words.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from importlib.resources import files

from fivedice.rules import RULE_SETS

# The games call these two boxes by different names.
_SAME_BOX = {"yatzy": "yahtzee", "yacht": "yahtzee", "choice": "chance"}


def field_of(box_id: str) -> str:
    row, at, column = box_id.partition("@")
    return f"{_SAME_BOX.get(row, row)}{at}{column}"


BOXES = {field_of(box.id) for rules in RULE_SETS.values() for box in rules.boxes}
TOTALS = ("grand_total", "total")
SUMS_UP = ("summary", "aside", "total", "subtotal")
FIELDS = {*BOXES, *TOTALS, "subtotal", "upper_total", "lower_total"}
FIELDS |= {"bonus", "upper_bonus", "yahtzee_bonus"}

# One for each list of boxes, as if it had one column.
_PADS = {r.rows: replace(r, columns=(1,)) for r in RULE_SETS.values()}.values()
_WORDS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
_PHRASES = [phrase.split() for phrase in _WORDS.pop("phrases")]
LANGUAGES = _WORDS.values()


def listed(meaning: str) -> list[str]:
    entries = (entry for words in LANGUAGES for entry in words.get(meaning, "").split(","))
    return [entry.strip() for entry in entries if entry]


@lru_cache(maxsize=32_768)
def _words_in(text: str) -> list[str]:
    """In lower case, without accents, and split where "UpperTotal" or "game2" would be."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|ID)", " ", bare.replace("#", " nr "))
    return re.findall(r"\d+|[^\W\d_]+", spaced.casefold())


def key_of(text: str) -> str:
    return "".join(_words_in(text))


_LABELS = [phrase[-1] for phrase in _PHRASES] + ["rules", "bot", "hints", "left", *sorted(BOXES)]
_MEANINGS = {key_of(entry): label for label in _LABELS for entry in listed(label)}
_FILLER, _NAMES, _OTHER_GAMES, ABSENT, YES, NO = (
    {*map(key_of, listed(kind))} for kind in ("filler", "name", "other_game", "absent", "yes", "no")
)
_GAME_NAMES = [
    *(("tripleyahtzee", "triple-yahtzee"), ("maxiyatzy", "maxi-yatzy")),
    *(("forcedyatzy", "yatzy-forced"), ("tvangsyatzy", "yatzy-forced")),
    *(("tvungenyatzy", "yatzy-forced"), ("kniffel", "kniffel"), ("yahtzee", "yahtzee")),
    ("yatzy", "yatzy"),
]
_PAD_COLUMNS = {
    word: number
    for number, which in enumerate(("first", "second", "third"), 1)
    for word in listed(f"{which}_column")
}
YAHTZEE_ON_A_CARD = {*listed("yahtzee_on_a_card")}
CALENDAR = {key_of(w) for entry in listed("months") + listed("weekday") for w in entry.split()}


@lru_cache(maxsize=32_768)
def label_of(text: str) -> str | None:
    """The meaning of a text all of whose words are known."""
    if in_column := re.fullmatch(r"(?i)(.+?)\s*(?:@|\(column )(\d)\)?", text):
        field = f"{label_of(in_column[1])}@{in_column[2]}"
        return field if field in BOXES else None
    text = str("⚀⚁⚂⚃⚄⚅".index(text) + 1) if re.fullmatch("[⚀-⚅]", text) else text
    # "7. Three of a Kind (add all dice)", "Aces = 1" and "Full House: 25" all name just a box.
    bare = re.split(r"\s*[(\[=:]|\s[-–]\s", re.sub(r"^\d{1,2}[.)]\s+(?=\w)", "", text))[0]
    for part in dict.fromkeys((text, re.sub(r"(?i)[\s_](25|30|40|50|score|points)$", "", bare))):
        words = [half for w in _words_in(part) if w not in _FILLER for half in _halves(w)]
        box = next((box for rules in _PADS if (box := rules.find_box(part))), None)
        if (
            label := _MEANINGS.get(key_of(part))
            or _MEANINGS.get("".join(words))
            or (box and box.row)
        ):
            return field_of(label)
        if all(w in _MEANINGS or w.isdigit() for w in words) and (label := _phrase(words)):
            return label
    return None


@lru_cache(maxsize=32_768)
def hint_of(text: str) -> str | None:
    """For a heading, one known word may do, as in "Recorded total". It never makes a box."""
    return label_of(text) or _phrase([word for word in _words_in(text) if word not in _NAMES])


def _halves(word: str) -> tuple[str, ...]:
    """Those of a word such as "UPPERTOTAL"."""
    pairs = ((word[:n], word[n:]) for n in range(3, len(word) - 1) if word[:n] in _MEANINGS)
    return next((p for p in pairs if p[1] in _MEANINGS and word not in _MEANINGS), (word,))


def _phrase(words: list[str]) -> str | None:
    meanings = [_MEANINGS.get(word) for word in words]
    # "Total with bonus" is a total, and "Bonus points" is not.
    if "yahtzee" not in meanings and "total" in meanings[: [*meanings, "bonus"].index("bonus")]:
        meanings = ["subtotal" if meaning == "bonus" else meaning for meaning in meanings]
    return next((each[-1] for each in _PHRASES if {*meanings} >= {*(each[:-1] or each)}), None)


def is_numbered(text: str) -> bool:
    """Whether it names a game by its number: "3", "Game #3", "3rd" or "Score 3"."""
    words = [word for word in _words_in(text) if word not in ("st", "nd", "rd", "th", "e", "re")]
    others = [w for w in words if _MEANINGS.get(w) not in ("game", "number", "total", "date")]
    return len(others) == 1 and others[0].isdigit() and len(others[0]) <= 4


@lru_cache(maxsize=32_768)
def is_name(text: str) -> bool:
    """Whether it could be a person's, rather than a number, a heading or a remark."""
    if not re.search(r"[^\d\s/.,:+-]", text) or len(text.split()) > 4 or is_numbered(text):
        return False
    key, label = key_of(text), label_of(text)
    if key in _NAMES or (label in BOXES and len(key) <= 2):
        return True
    return key[-1].isdigit() if label == "player" else not label and key not in YES | NO | ABSENT


def name_in(heading: str) -> str:
    """Ann, from "Ann's score" or "Ann, game 2"."""
    return re.sub(r"(?i)['’]s \w+$|[ ,(-]+(game ?|g|#)\d+\)?$", "", heading)


def names_boxes(texts: Iterable[str], beside_low_figures: bool = False) -> bool:
    """A card in a language that is not known still has ten labels, and one more that is known."""
    labels = [label_of(text) for text in {*texts} if re.search(r"[^\W\d].|.[^\W\d]", text)]
    is_foreign = beside_low_figures and labels.count(None) >= 10 and {*labels} & FIELDS
    return len(BOXES.intersection(labels)) >= 4 or bool(is_foreign)


def game_named_in(text: str) -> str | None:
    """The id of the rule set, as in "Our Maxi Yatzy scores"."""
    key = key_of(text)
    return next((rules for name, rules in _GAME_NAMES if name in key), None)


def pad_column(text: str) -> int | None:
    return _PAD_COLUMNS.get(text.casefold().replace(" ", ""))


def names_our_game(text: str) -> bool:
    is_id = text.partition(":")[0] in RULE_SETS or key_of(text) in dict(_GAME_NAMES)
    return is_id or _MEANINGS.get(key_of(text).rstrip("0123456789")) == "yahtzee"


def names_other_game(text: str) -> bool:
    return not _OTHER_GAMES.isdisjoint(("".join(_words_in(text)[:2]), *_words_in(text)))
