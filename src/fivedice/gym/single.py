"""One game at a time, played by the rules themselves."""

from typing import Any

import gymnasium
import numpy as np

from fivedice.gym import encoding
from fivedice.gym.encoding import KEEP_ACTIONS, Mask, Numbers
from fivedice.rules import Card, Keep
from fivedice.rules.dice import DICE_COUNT, FACES, ROLLS_PER_TURN, Dice
from fivedice.rules.position import Position
from fivedice.rules.rulesets import rule_set


class YahtzeeEnv(gymnasium.Env[Numbers, np.int64]):
    """The rewards add up to the final total. An illegal action forfeits the rest of the game."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012  # Gymnasium's own form.
    position: Position

    def __init__(self, rules: str = "yahtzee", render_mode: str | None = None) -> None:
        self.rules = rule_set(rules)
        self.render_mode = render_mode
        self.action_space = encoding.action_space(self.rules)
        self.observation_space = encoding.observation_space(self.rules)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Numbers, dict[str, Any]]:
        super().reset(seed=seed, options=options)
        self._forfeited = False
        self._roll(Card(self.rules), (), ROLLS_PER_TURN)
        return encoding.observation_of(self.position), self._info(illegal=False)

    def step(self, action: np.int64) -> tuple[Numbers, float, bool, bool, dict[str, Any]]:
        before = self.position
        illegal = self._forfeited = self._forfeited or not (
            0 <= action < len(self._mask) and self._mask[action]
        )
        if not illegal:
            move = encoding.move_for(int(action), before)
            if isinstance(move, Keep):
                self._roll(before.card, move.faces, before.rolls_left)
            else:
                self._roll(before.card.score(move.box, before.dice), (), ROLLS_PER_TURN)
        card = self.position.card
        reward, over = float(card.total - before.card.total), illegal or card.full
        return encoding.observation_of(self.position), reward, over, False, self._info(illegal)

    def action_masks(self) -> Mask:
        return self._mask.copy()

    def render(self) -> Any:  # noqa: ANN401  # Gymnasium leaves the kind of a frame open.
        return str(self.position) if self.render_mode else None

    def _roll(self, card: Card, kept: Dice, rolls_left: int) -> None:
        thrown = self.np_random.integers(FACES[0], FACES[-1] + 1, DICE_COUNT - len(kept)).tolist()
        self.position = Position(card, tuple(sorted((*kept, *thrown))), rolls_left - 1)
        choices = card.choices(self.position.dice)
        # A full card's mask allows the keeps, because samplers refuse an empty one.
        keeps = [rolls_left > 1] * KEEP_ACTIONS
        self._mask = np.array([*keeps, *(box.id in choices for box in self.rules.boxes)], np.int8)

    def _info(self, illegal: bool) -> dict[str, Any]:
        total = self.position.card.total
        return {"action_mask": self.action_masks(), "total": total, "illegal": illegal}
