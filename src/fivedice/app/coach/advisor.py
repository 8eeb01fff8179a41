"""Help that needs no saved game: advice and odds on any position, practice, and the guide."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from fivedice.app.abilities import NotHereError
from fivedice.app.background.loading import NotReadyError
from fivedice.app.background.solvers import Tables
from fivedice.app.coach.advice_views import AimsView, HintView, PositionView, hint_view
from fivedice.app.page import Page
from fivedice.app.play.scorecard_view import scorecard_of
from fivedice.app.wording import for_reader
from fivedice.coach import aims
from fivedice.coach.costs import what_it_gives_up
from fivedice.coach.goals import advice_for
from fivedice.coach.jokers import joker_steps
from fivedice.coach.lessons import LESSONS, Figures
from fivedice.coach.outlook import Outlook, outlooks
from fivedice.coach.phrases import NOTICEABLE
from fivedice.coach.puzzles import deal_puzzle
from fivedice.rules import RULE_SETS, Card, FivediceError, RuleError, RuleSet, parse_move
from fivedice.rules.levels import LEVELS
from fivedice.rules.mistakes import check_mistake
from fivedice.rules.pad.card_notation import parts_of_card
from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.rules.pad.dice import Dice, check_rolls_left
from fivedice.rules.play.game import MOST_PLAYERS
from fivedice.rules.position import FinalScore, Position, parse_rival
from fivedice.rules.text.messages import Joined, Message
from fivedice.rules.text.words import in_letters

MOST_RIVALS = MOST_PLAYERS - 1


class Advisor:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def score(self, position: Position) -> PositionView:
        return position_view(position)

    def advise(self, position: Position, target: int | None, played: str | None = None) -> HintView:
        if position.card.rules.has_a_large_table and (target is not None or position.rivals):
            self._tables.machine.can(position.card.rules).check_win_chances()
        odds = self._tables.odds(position.card.rules)
        advice = advice_for(odds, position, target)
        view, move = (
            hint_view(advice, position.dice),
            played and parse_move(played, odds.solver.rules),
        )
        if move and (advice.cost_of(move) or 0) >= NOTICEABLE:
            best = max(advice.options, key=lambda option: option.expected).move
            why_not = what_it_gives_up(odds.solver, position, move, best)
            view.why_not = (
                str(for_reader(why_not)) if why_not and why_not not in advice.why else None
            )
        return view

    def outlooks(self, cards: Sequence[Card], target: int | None) -> list[Outlook]:
        self._tables.machine.can(cards[0].rules).check_win_chances()
        return outlooks(self._tables.odds(cards[0].rules), cards, target)

    def aims(self, rules: RuleSet) -> AimsView:
        box_aims = aims.aims(rules, self._tables.best_play.get(rules))
        return AimsView(aims=box_aims, how=aims.how_aims_are_set(rules))

    def puzzle(self, rules: RuleSet, seed: int | None, mistake: str | None) -> PositionView:
        if mistake is not None:
            check_mistake(mistake)
        solver = self._tables.solver.get(rules)
        return position_view(deal_puzzle(solver, random.Random(seed), mistake))

    def guide_page(self, rules: RuleSet) -> Page:
        """The worked turns, tips and questions are written for the official rules."""
        page: Page = {
            "rules": rules,
            # A built-in rule set would not have a house's bonuses.
            "same_boxes": {
                id: other
                for id, other in RULE_SETS.items()
                if other.boxes == rules.boxes and rules == rules.base
            },
            "most_players": MOST_PLAYERS,
            "all": in_letters(rules.dice),
            "scorecard": scorecard_of(rules),
            "levels": LEVELS,
            "lessons": [
                (lesson, [position_view(step).model_dump() for step in lesson.steps])
                for lesson in LESSONS
                if rules == YAHTZEE
            ],
        }
        try:
            best_play = self._tables.best_play.get(rules)
        except (NotReadyError, NotHereError) as error:  # The rules themselves need no solver.
            return page | {"waiting": error.message, "will_come": isinstance(error, NotReadyError)}
        return page | {
            "waiting": None,
            "aims": aims.aims(rules, best_play),
            "how_aims": aims.how_aims_are_set(rules),
            "best_play": best_play,
            "figures": Figures(self._tables.solver.get(rules)),
        }

    def linked_position(
        self, dice: str, rolls_left: int, card: str, rules: str, rivals: Sequence[str] = ()
    ) -> Page:
        """A part of the link that is refused is left blank."""
        problems: list[str] = []

        @contextmanager
        def or_left_blank() -> Iterator[None]:
            try:
                yield
            except FivediceError as error:
                # These would explain the command line's notation.
                is_plain = isinstance(error, RuleError) and error.code != "impossible_bonus"
                blank = Message("Part of this link cannot be right, so it is left blank.")
                problems.append(Joined([blank, error.message if is_plain else None]))

        scorecard, faces, left = Card(), Dice(), 2
        with or_left_blank():
            scorecard = Card.parse("", rules)
        self._tables.machine.can(scorecard.rules).check_coach()
        with or_left_blank():
            faces = scorecard.read_dice(dice) if dice else ()
        with or_left_blank():
            check_rolls_left(rolls_left)
            left = rolls_left

        def read_card(text: str) -> Card:
            read, parts = Card(scorecard.rules), []
            with or_left_blank():
                parts = parts_of_card(text, read.rules)
                return Card.parse(text, read.rules)
            # The bonus last, since it depends on the boxes.
            for part in sorted(parts, key=lambda part: "bonus" in part.lower()):
                with or_left_blank():
                    read = Card.parse(f"{read},{part}", read.rules)
            return read

        scorecard, others = read_card(card), list[Card]()
        for text in rivals[:MOST_RIVALS]:
            with or_left_blank():
                others.append(
                    read_card(text) if "=" in text else parse_rival(text, scorecard.rules)
                )
        if len(rivals) > MOST_RIVALS:
            problems.append(
                Message(
                    "The link has %(given)s rivals. Only the first %(most)s are used.",
                    given=len(rivals),
                    most=MOST_RIVALS,
                )
            )
        return {
            "card": scorecard,
            "scorecard": scorecard_of(scorecard.rules),
            "dice": faces,
            "all": in_letters(scorecard.rules.dice),
            "rolls_left": left,
            "rivals": [rival.total if isinstance(rival, FinalScore) else rival for rival in others],
            "most_rivals": MOST_RIVALS,
            "problem": problems[0] if problems else "",
        }


def position_view(position: Position) -> PositionView:
    card, dice = position.card, position.dice
    ruling = card.joker(dice)
    return PositionView(
        rules=card.rules.id,
        card=str(card),
        boxes=card.boxes,
        upper_subtotal=card.upper_subtotal,
        dice=list(dice),
        rolls_left=position.rolls_left,
        choices=card.choices(dice),
        pays={box.id: box.points_of(dice) for box in card.rules.boxes},
        yahtzee_bonus=card.bonus_for(dice),
        joker=ruling.reason if ruling else None,
        joker_steps=joker_steps(card, dice),
    )
