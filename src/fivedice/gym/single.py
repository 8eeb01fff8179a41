"""One game at a time, played by the rules themselves."""

from typing import Any

import gymnasium
import numpy as np

from fivedice.gym import encoding
from fivedice.gym.encoding import KEEP_ACTIONS, Mask, Numbers
from fivedice.rules import Card
from fivedice.rules.pad.dice import FACES, ROLLS_PER_TURN, USUAL_DICE, Dice, all_alike
from fivedice.rules.position import Position

# NumPy takes as long over one die as over hundreds, and gives the same dice either way.
_DICE_THROWN_AHEAD = 256


class YahtzeeEnv(gymnasium.Env[Numbers, np.int64]):
    """The rewards add up to the final total. An illegal action forfeits the rest of the game."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012  # Gymnasium's own form.

    def __init__(self, rules: str = "yahtzee", render_mode: str | None = None) -> None:
        self.rules = encoding.rules_for(rules)
        self.render_mode = render_mode
        self.action_space = encoding.action_space(self.rules)
        self.observation_space = encoding.observation_space(self.rules)
        self._thrown_by: np.random.Generator | None = None

    @property
    def position(self) -> Position:
        return Position(self._card, self._dice, self._rolls_left)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Numbers, dict[str, Any]]:
        super().reset(seed=seed, options=options)
        if self._thrown_by is not self.np_random:
            self._thrown_by, self._faces_ahead = self.np_random, list[int]()
        self._forfeited = False
        self._start_turn(Card(self.rules))
        return self._observation(), self._info()

    def step(self, action: np.int64) -> tuple[Numbers, float, bool, bool, dict[str, Any]]:
        number, before = int(action), self._total
        if self._forfeited or not (0 <= number < len(self._mask) and self._mask[number]):
            self._forfeited = True
        elif number < KEEP_ACTIONS:
            self._roll(encoding.kept_by(number, self._dice))
        else:
            box = self.rules.boxes[number - KEEP_ACTIONS]
            self._start_turn(self._card.score(box.id, self._dice))
        over = self._forfeited or self._card.full
        return self._observation(), float(self._total - before), over, False, self._info()

    def action_masks(self) -> Mask:
        return np.array(self._mask, np.int8)

    def render(self) -> Any:  # noqa: ANN401  # Gymnasium leaves the kind of a frame open.
        return str(self.position) if self.render_mode else None

    def _start_turn(self, card: Card) -> None:
        """What depends only on the card is worked out once for all of the turn's rolls."""
        self._card, self._total, self._rolls_left = card, card.total, ROLLS_PER_TURN
        self._card_numbers = encoding.numbers_of(card)
        self._open = bytes([not filled for filled in self._card_numbers[: len(self.rules.boxes)]])
        if self.rules.in_order:
            self._open = bytes([box in card.boxes_in_turn for box in self.rules.boxes])
        self._roll(())

    def _roll(self, kept: Dice) -> None:
        if len(self._faces_ahead) < USUAL_DICE:
            more = self.np_random.integers(FACES[0], FACES[-1] + 1, _DICE_THROWN_AHEAD)
            self._faces_ahead += more.tolist()
        count = USUAL_DICE - len(kept)
        self._dice = tuple(sorted((*kept, *self._faces_ahead[:count])))
        del self._faces_ahead[:count]
        self._rolls_left -= 1
        boxes = self._open
        if all_alike(self._dice):  # Only a Joker can be barred from an open box.
            choices = self._card.choices(self._dice)
            boxes = bytes([box.id in choices for box in self.rules.boxes])
        # A full card's mask allows the keeps, because samplers refuse an empty one.
        self._mask = bytearray([self._rolls_left > 0]) * KEEP_ACTIONS + boxes

    def _observation(self) -> Numbers:
        return np.array([*self._dice, self._rolls_left, *self._card_numbers], np.int64)

    def _info(self) -> dict[str, Any]:
        mask = self.action_masks()
        return {"action_mask": mask, "total": self._total, "illegal": self._forfeited}
