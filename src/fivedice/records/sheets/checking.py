"""From a card as it was written to a result that the rules allow and that adds up."""

from dataclasses import replace
from functools import cache

from fivedice.records.settings import Problem, Settings
from fivedice.records.sheets.cells import Cell, points_in, ticks_in
from fivedice.records.sheets.labels import SUMS, is_box
from fivedice.records.sheets.roles import roles_of
from fivedice.records.sheets.written import WrittenCard
from fivedice.rules import Box, Card, FivediceError, RuleSet
from fivedice.rules.levels import LEVELS
from fivedice.rules.messages import Joined
from fivedice.rules.names import clean_name
from fivedice.rules.words import one_of, quoted
from fivedice.store.results import Result

_clean_name = cache(clean_name)


def is_unused(card: WrittenCard) -> bool:
    """A spare row or column: no boxes, and at most a formula's 0."""
    scored = (
        cell.text if is_box(label) else points_in(cell.text) != 0 and cell.text
        for label, cell in zip(card.labels, card.cells, strict=True)
        if is_box(label) or (label in SUMS and (len(card.cells) == 1 or cell.text[:1] != "="))
    )
    return not any(scored) and not card.text("rules")


class CardCheck:
    """`result` is None if there are `problems`."""

    def __init__(self, written: WrittenCard, rules: RuleSet, settings: Settings) -> None:
        self._written, self._rules, self._settings = written, rules, settings
        self.problems: list[Problem] = []
        self.recounted = False
        self._whose = ""
        self._left = bool(ticks_in(written.text("left")))
        self._roles = roles_of(written.labels, rules.id)
        cells = written.cells
        self._sums = [(label, cells[at]) for label, at in self._roles.sums if cells[at].text]
        result = self._result()
        self.result = None if self.problems else result

    def _complain(self, cell: Cell, code: str, message: str) -> None:
        self._report(cell.problem(code, message))

    def _report(self, problem: Problem) -> None:
        self.problems.append(replace(problem, where=problem.where + self._whose))

    def _result(self) -> Result | None:
        written = self._written
        bot, hints = written.text("bot").lower(), points_in(written.text("hints")) or 0
        name, rest = self._name(), (bot if bot in LEVELS else None, hints, self._left)
        self._whose = name and f" ({name})"
        has_boxes = any(written.cells[at].text for _, at in self._roles.boxes)
        card = self._card() if has_boxes or self._left else None
        if card is not None:
            mismatch = self._mismatch(card)
            self.recounted = mismatch is not None
            if mismatch is None or self._settings.totals == "boxes":
                return Result.of(name, card, *rest)
            if self._settings.totals is None or not self._grand_total():
                self._report(mismatch)
        if self.problems:
            return None
        return Result(name, self._total_alone(), None, 0, *rest)

    def _name(self) -> str:
        cell = self._written.name
        if not cell.text and not self._settings.player:
            self._complain(cell, "no_name", "This card has no player's name.")
            return ""
        try:
            return _clean_name(cell.text or self._settings.player or "")
        except FivediceError as error:
            self._complain(cell, error.code, error.message)
            return ""

    def _card(self) -> Card | None:
        before = len(self.problems)
        cells, roles = self._written.cells, self._roles
        for cell in (cells[at] for at in roles.strangers if cells[at].text):
            self._complain(cell, "unknown_box", f"The {self._rules.id} rules have no such box.")
        for box, first, again in roles.repeats:
            if cells[again].text not in ("", cells[first].text):
                self._complain(cells[again], "bad_card", f"{box.name} is on this card twice.")
        if roles.missing:
            message = (
                f"The card of {quoted(self._written.name.text)} has no {one_of(roles.missing)}."
            )
            self._complain(cells[0]._replace(column=-1), "no_box", message)
        filled = [(box.id, self._points(box, cells[at])) for box, at in roles.boxes]
        if len(self.problems) > before:
            return None
        return self._with_bonus(tuple((box, n) for box, n in filled if n is not None))

    def _points(self, box: Box, cell: Cell) -> int | None:
        points = points_in(cell.text)
        if points in box.values:
            return points
        if not cell.text and (self._left or self._settings.blanks_are_zero):
            return None if self._left else 0
        if not cell.text:
            self._complain(cell, "empty_box", f"{box.name} is empty.")
        elif points is None:
            self._complain(
                cell, "bad_points", f"Cannot read {quoted(cell.text)} as points in {box.name}."
            )
        else:
            try:
                box.check(points)
            except FivediceError as error:
                self._complain(cell, error.code, error.message)
        return points

    def _with_bonus(self, filled: tuple[tuple[str, int], ...]) -> Card | None:
        each, scored = self._rules.yahtzee_bonus, dict(filled).get(self._rules.yahtzee_box)
        cells = [cell for label, cell in self._sums if label == "yahtzee_bonus"]
        counted = paid = 0
        for cell in cells:
            ticks, points = ticks_in(cell.text), points_in(cell.text)
            # Beside a scratched Yahtzee box, an X can only be a scratch too.
            if ticks is not None and (scored or points is None):
                counted += ticks
            elif points is None:
                message = f"Cannot read {quoted(cell.text)} as a Yahtzee bonus."
                self._complain(cell, "bad_points", message)
                return None
            elif points < len(self._rules.boxes):
                counted += points
            else:
                paid += points
        try:
            # The printed card has one row for ticks, and another for their points.
            if counted and paid and counted * each != paid:
                raise FivediceError("impossible_bonus", "The Yahtzee bonus and its ticks differ.")
            return Card(self._rules, filled, paid or counted * (each or 1))
        except FivediceError as error:
            # Any further sentence is advice on the card notation, which a sheet does not use.
            cause = error.message.parts[0] if isinstance(error.message, Joined) else error.message
            self._complain(cells[-1], error.code, str(cause))
            return None

    def _mismatch(self, card: Card) -> Problem | None:
        upper, lower, total = card.upper_subtotal, card.lower_subtotal, card.total
        uppers, lowers = [upper, upper + card.upper_bonus], [lower, lower + card.yahtzee_bonus]
        right = {
            "upper": ("The upper section adds up to", uppers),
            "lower": ("The lower section adds up to", lowers),
            "grand": ("The card adds up to", [total]),
            "sum": ("The boxes add up to", [*uppers, *lowers, total]),
            "upper_bonus": (f"With {upper} in the upper section, the bonus is", [card.upper_bonus]),
        }
        for label, cell in self._sums:
            if label not in right or cell.text.startswith("="):  # A formula with no saved value.
                continue
            words, values = right[label]
            points = points_in(cell.text)
            ticked = label == "upper_bonus" and ticks_in(cell.text) == bool(card.upper_bonus)
            if points not in values and not ticked:
                nearest = min(values, key=lambda value: abs(value - (points or 0)))
                return cell.problem("wrong_total", f"{words} {nearest}, not {quoted(cell.text)}.")
        return None

    def _grand_total(self) -> Cell | None:
        return next((cell for label, cell in reversed(self._sums) if label == "grand"), None)

    def _total_alone(self) -> int:
        cell = self._grand_total()
        if cell is None:
            self._complain(
                self._written.cells[0], "empty_box", "This card has no boxes and no total."
            )
            return 0
        total = points_in(cell.text)
        if total is None:
            self._complain(cell, "bad_points", f"Cannot read {quoted(cell.text)} as a total.")
        elif total > self._rules.highest_total:
            most = self._rules.highest_total
            self._complain(
                cell, "impossible_points", f"A total cannot be {total}. The most is {most}."
            )
        return total or 0
