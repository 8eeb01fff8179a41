"""What can be wrong or unclear in a file, and the answers with which its owner settles that."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from fivedice.rules import FivediceError
from fivedice.rules.text.words import one_of, quoted

DateOrder = Literal["dmy", "mdy", "ymd"]
Totals = Literal["boxes", "written"]
GameEnd = Literal["name", "gap", "card"]
Changed = Literal["update", "add"]
# For each kind of oddity: the answer that mends it, and the one that lets it stand.
ODD_CHOICES = {
    "running": ("subtract", "keep"),
    "player": ("drop", "keep"),
    "repeat": ("drop", "keep"),
    "summary": ("drop", "keep"),
    "split": ("join", "keep"),
    "total": ("drop", "keep"),
    "known": ("drop", "keep"),
}


@dataclass(frozen=True)
class Settings:
    """docs/importing.md describes each one, as a flag.

    The keys of `cells` and `roles` are places, such as "D5", "D", "5" or "March!*".
    """

    rules: str | None = None
    dates: DateOrder | None = None
    totals: Totals | None = None
    blanks_are_zero: bool = False
    player: str | None = None
    cells: Mapping[str, str] = field(default_factory=dict)
    skip: bool = False
    duplicates: bool = False
    roles: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    game_ends: GameEnd | None = None
    leave_out: tuple[str, ...] = ()
    changed: Changed | None = None
    encoding: str | None = None
    separator: str | None = None
    show: tuple[str, ...] = ()
    conflicts: Mapping[str, str] = field(default_factory=dict)
    without_deleted: bool = False
    odd: Mapping[str, str] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    check_dice: bool = True


@dataclass(frozen=True)
class Answer:
    """One way to settle a problem, as a query parameter and its value."""

    setting: str
    value: str

    @classmethod
    def each(cls, setting: str, subject: str, *values: str) -> tuple["Answer", ...]:
        """The subject is a place or a label, if the setting takes one."""
        return tuple(cls(setting, f"{subject}={value}" if subject else value) for value in values)


@dataclass(frozen=True)
class Problem:
    """`cell` is the address of the cell that it is about, if there is one."""

    code: str
    where: str
    message: str
    cell: str | None = None
    value: str = ""
    answers: tuple[Answer, ...] = ()


def read_cells(pairs: Iterable[str] | None) -> dict[str, str]:
    """From texts such as "D5=15"."""
    return _read_pairs(pairs, r"((?:.*?!)?[A-Za-z]+\d+)=(.*)", "D5=15")


def read_roles(pairs: Iterable[str] | None) -> dict[str, str]:
    """From texts such as "C=player" or "Brelan=three_of_a_kind"."""
    return _read_pairs(pairs, r"(.+)=(\w+)", "C=player")


def read_conflicts(pairs: Iterable[str] | None) -> dict[str, str]:
    """From texts that give a game's id, and whose version of it counts."""
    return _read_pairs(pairs, r"(\w+)=(here|file)", "k3m9=here or k3m9=file")


def read_oddities(pairs: Iterable[str] | None) -> dict[str, str]:
    """From texts such as "summary=drop"."""
    known = [f"{kind}={choice}" for kind, choices in ODD_CHOICES.items() for choice in choices]
    return _read_pairs(pairs, rf"(?=(?:{'|'.join(known)})$)(\w+)=(\w+)", one_of(known))


def read_names(pairs: Iterable[str] | None) -> dict[str, str]:
    """From texts such as "Gradma=Grandma"."""
    return _read_pairs(pairs, r"(.+)=(.*\S.*)", "Gradma=Grandma")


def _read_pairs(pairs: Iterable[str] | None, pattern: str, example: str) -> dict[str, str]:
    found = {}
    for pair in pairs or ():
        if not (match := re.fullmatch(pattern, pair, re.DOTALL)):
            raise FivediceError(
                "bad_request", f"Cannot read {quoted(pair)}. Write it like {example}."
            )
        found[match[1]] = match[2]
    return found
