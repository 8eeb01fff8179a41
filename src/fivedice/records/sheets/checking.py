"""From a card as it was written to a result that the rules allow and that adds up."""

from dataclasses import replace
from functools import cache, lru_cache

from fivedice.records.exchange.settings import Answer, Problem, Settings
from fivedice.records.sheets.cells import Cell, points_in, ticks_in
from fivedice.records.sheets.words import BOXES, field_of, pad_column
from fivedice.rules import Box, Card, FivediceError, RuleSet
from fivedice.rules.levels import LEVELS, OWN_BOT
from fivedice.rules.text.messages import Joined, Message
from fivedice.rules.text.names import clean_name
from fivedice.rules.text.words import one_of, quoted
from fivedice.store.results import Result

_clean_name = cache(clean_name)
_WHAT_COUNTS = Answer.each("totals", "", "boxes", "written")


@lru_cache(maxsize=16)
def boxes_of(rules: RuleSet) -> dict[str, Box]:
    return {field_of(box.id): box for box in rules.boxes}


class CardCheck:
    """Each of `cells` comes with what it holds. `result` counts only if there are no `problems`."""

    def __init__(
        self, name: Cell, cells: list[tuple[str, Cell]], rules: RuleSet, settings: Settings
    ) -> None:
        self._name, self._rules, self._settings = name, rules, settings
        named = [*zip(in_full(tuple(f for f, _ in cells)), (c for _, c in cells), strict=True)]
        self._written = [(field, cell) for field, cell in named if cell.text]
        self._cells, self.problems = dict(named) | dict(self._written), list[Problem]()
        self.total_cell = named[0][1]
        self._at = name  # The cell that a refusal by the rules is about.
        try:
            self.result = self._result({field: cell.text for field, cell in self._written})
        except FivediceError as error:
            # Any further sentence is advice on the card notation, which a sheet does not use.
            cause = error.message.parts[0] if isinstance(error.message, Joined) else error.message
            self._complain(self._at, error.code, Joined([cause]))

    def _complain(self, cell: Cell, code: str, message: str, *answers: Answer) -> None:
        problem = cell.problem(code, message, *answers)
        whose = self._name.text and cell != self._name and f"({self._name.text})"
        self.problems.append(replace(problem, where=Joined([problem.where, whose or None])))

    def _result(self, texts: dict[str, str]) -> Result:
        if not (name := self._name.text or self._settings.player):
            raise FivediceError("no_name", Message("This card has no player's name."))
        bot, left = texts.get("bot", "").lower(), "left" in texts and bool(ticks_in(texts["left"]))
        level = bot if bot in LEVELS or bot == OWN_BOT else None
        about = (level, points_in(texts.get("hints", "")) or 0, left)
        name, boxes, choice = _clean_name(name), len(BOXES & texts.keys()), self._settings.totals
        total = self._cells.get("grand_total") or [*self._cells.values()][-1]
        is_settled = left or choice or self._settings.blanks_are_zero
        if 0 < boxes < 6 and "grand_total" in texts and not is_settled:
            message = Message("This card has a total, but most of its boxes are empty.")
            self._complain(total, "wrong_total", message, *_WHAT_COUNTS)
        elif boxes or left:
            card = self._card(left)
            if not self.problems or choice != "written" or "grand_total" not in texts:
                return Result.of(name, card, *about)
            self.problems.clear()
        self._at = total
        self.total_cell = total
        return Result(name, _points(total), None, 0, *about)

    def _card(self, left: bool) -> Card:
        boxes, cells, filled = boxes_of(self._rules), self._cells, []
        for field, cell in self._written:
            if field in BOXES and (field not in boxes or cell.text != cells[field].text):
                message = Message("This box is on the card twice, or not in these rules.")
                self._complain(cell, "bad_card" if field in boxes else "unknown_box", message)
        if missing := [box.name for field, box in boxes.items() if field not in cells]:
            whose, lacking = quoted(self._name.text), one_of(missing)
            message = Message("The card of %(name)s has no %(box)s.", name=whose, box=lacking)
            # Where each row names its player, a misspelt name makes a card of its own.
            is_heading = self._name.row < self._written[0][1].row
            cell = self._name._replace(column=-1) if is_heading else self._name
            self._complain(cell, "no_box", message)
        in_the_box, each = 0, self._rules.yahtzee_bonus
        for box, cell in ((box, cells[field]) for field, box in boxes.items() if field in cells):
            try:
                if cell.text or (self._settings.blanks_are_zero and not left):
                    points = _points(cell, box.name) if cell.text else 0
                    extra = points - box.values[-1]
                    if box.row == self._rules.yahtzee_box and each and extra > 0 == extra % each:
                        in_the_box, points = in_the_box + extra, points - extra  # Further ones.
                    filled.append((box.id, box.check(points)))
                elif not left:
                    message = Message("%(box)s is empty.", box=box.name)
                    self._complain(cell, "empty_box", message, Answer("blanks_are_zero", "true"))
            except FivediceError as error:
                self._complain(cell, error.code, error.message)
        if self.problems:
            return Card(self._rules)
        card = Card(self._rules, tuple(filled), self._yahtzee_bonus(dict(filled)) or in_the_box)
        if self._settings.totals != "boxes":
            self._check_sums(card)
        return card

    def _yahtzee_bonus(self, filled: dict[str, int]) -> int:
        """The printed card has one row for ticks, and another for their points."""
        counted = paid = 0
        for cell in (cell for field, cell in self._written if field == "yahtzee_bonus"):
            self._at = cell
            # Beside a scratched Yahtzee box, an X can only be a scratch too.
            has_yahtzee = any(filled.get(box.id) for box in self._rules.yahtzee_boxes)
            is_scratch = points_in(cell.text) == 0 and not has_yahtzee
            ticks = None if is_scratch else ticks_in(cell.text)
            figure = _points(cell, Message("Yahtzee bonus")) if ticks is None else ticks
            is_count = ticks is not None or figure < min(13, self._rules.yahtzee_bonus or 13)
            counted, paid = (counted + figure, paid) if is_count else (counted, paid + figure)
        if counted and paid and counted * self._rules.yahtzee_bonus != paid:
            raise FivediceError("impossible_bonus", Message("The bonus and its ticks differ."))
        return paid or counted * (self._rules.yahtzee_bonus or 1)

    def _check_sums(self, card: Card) -> None:
        upper, lower, bonus = card.upper_subtotal, card.lower_subtotal, card.upper_bonus
        uppers, lowers = [upper, upper + bonus], [lower, lower + card.yahtzee_bonus]
        right = {"upper_total": uppers, "lower_total": lowers, "upper_bonus": [bonus]}
        right |= {"grand_total": [card.total], "subtotal": [*uppers, *lowers, card.total]}
        if "any_sum" in self._cells:  # A pad with columns has many kinds of sum, and their weights.
            sums = (
                (c.upper, c.bonus, c.upper + c.bonus, c.lower, c.total, 1)
                for c in card.tally.columns
            )
            weighted = (figure * w for own in sums for figure in own for w in self._rules.columns)
            right["any_sum"] = [*weighted, card.total, card.yahtzee_bonus]
        for field, cell in self._written:
            points, is_bonus = points_in(cell.text), field == "upper_bonus"
            # A total may run along beside the boxes, and a formula may have no saved value.
            is_running = field == "grand_total" and cell.row < self._cells[field].row
            if points in right.get(field, [points]) or is_running or cell.text[0] == "=":
                continue
            if field == "any_sum" and pad_column(cell.text):
                continue
            if not is_bonus or ticks_in(cell.text) != bool(bonus):
                nearest = min(right[field], key=lambda value: abs(value - (points or 0)))
                message = Message(
                    "It adds up to %(n)s, not %(text)s.", n=nearest, text=quoted(cell.text)
                )
                if is_bonus:
                    message = Message(
                        "With %(upper)s above, the bonus is %(n)s.", upper=upper, n=bonus
                    )
                return self._complain(cell, "wrong_total", message, *_WHAT_COUNTS)


def _points(cell: Cell, box: str = Message("Total")) -> int:
    if (points := points_in(cell.text)) is None:
        message = Message(
            "Cannot read %(text)s as points in %(box)s.", text=quoted(cell.text), box=box
        )
        raise FivediceError("bad_points", message)
    return points


@cache
def in_full(fields: tuple[str, ...]) -> list[str]:
    """A plain "Bonus" or "Total" is told by where it stands, and some boxes by the others."""
    names, last = [*fields], max((n for n, f in enumerate(fields) if "total" in f), default=0)
    for at in (at for at, field in enumerate(fields) if field == "bonus"):
        names[at] = "yahtzee_bonus" if "upper_bonus" in names[:30] else "upper_bonus"
    ends_upper = [f for f in fields[:last] if f in BOXES][-1:] == ["sixes"] and BOXES & {
        *fields[last:]
    }
    if fields[last] == "total" and "grand_total" not in fields and not ends_upper:
        names[last] = "grand_total"
    if "yahtzee" not in fields:
        names = ["yahtzee" if name == "five_of_a_kind" else name for name in names]
    if "tower" in fields and "villa" not in fields and fields.count("full_house") == 2:
        names[names.index("full_house", names.index("full_house") + 1)] = "villa"  # As "Hus" is.
    return ["subtotal" if name == "total" else name for name in names]
