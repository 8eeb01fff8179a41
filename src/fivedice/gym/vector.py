"""Many games at once, as look-ups in the solver's arrays."""

from functools import cache
from itertools import product
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from fivedice.gym import encoding
from fivedice.gym.encoding import KEEP_ACTIONS, Mask, Numbers
from fivedice.rules.pad.dice import FACES, ROLLS_PER_TURN, USUAL_DICE
from fivedice.solver.lattice import lattice_of
from fivedice.solver.payoffs import BARRED, closed_boxes, joker_case, payoffs_of

Flags = NDArray[np.bool_]

_LATTICE = lattice_of(USUAL_DICE)
_DICE = np.array(_LATTICE.rolls, np.int64)


@cache
def _keep_numbers() -> Numbers:
    """The keep that each action makes of each roll."""
    keeps = (
        [encoding.kept_by(action, dice) for action in range(KEEP_ACTIONS)]
        for dice in _LATTICE.rolls
    )
    return np.array([[_LATTICE.numbers[keep] for keep in row] for row in keeps], np.int64)


@cache
def _rolls_after() -> NDArray[np.uint8]:
    """The roll that each keep becomes, for each of the equally likely throws of five dice."""
    keeps = np.repeat(np.arange(_LATTICE.first_roll)[:, None], _LATTICE.links.throws, axis=1)
    for faces in np.array([*product(range(len(FACES)), repeat=USUAL_DICE)]).T:
        grown = _LATTICE.links.one_more[np.minimum(keeps, _LATTICE.first_roll - 1), faces]
        keeps = np.where(keeps < _LATTICE.first_roll, grown, keeps)
    return (keeps - _LATTICE.first_roll).astype(np.uint8)


class YahtzeeVectorEnv(VectorEnv[Numbers, Numbers, NDArray[Any]]):
    """As `YahtzeeEnv`. An ended game starts afresh on the next step, whatever its action."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012  # Gymnasium's own form.

    def __init__(
        self,
        num_envs: int = 1,
        rules: str = "yahtzee",
        render_mode: None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        if max_episode_steps is not None and max_episode_steps < 1:
            raise ValueError("Give a max_episode_steps of at least 1, or None.")
        self.render_mode, self.max_episode_steps = render_mode, max_episode_steps
        self.num_envs, self.rules = num_envs, encoding.rules_for(rules)
        self.single_action_space = encoding.action_space(self.rules)
        self.single_observation_space = encoding.observation_space(self.rules)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._payoffs = payoffs = payoffs_of(self.rules)
        rows = np.arange(payoffs.table_shape[0])
        boxes = np.arange(len(self.rules.boxes))
        self._filled = rows[:, None] >> boxes & 1 > 0
        self._allowed = closed_boxes(payoffs, rows)[:, None] >> boxes & 1 == 0
        self._games = np.arange(num_envs)
        self._has_started = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Numbers, dict[str, Any]]:
        """`options["reset_mask"]` starts only some of the games afresh."""
        afresh = self._games_to_reset((options or {}).get("reset_mask"))
        super().reset(seed=seed, options=options)
        if afresh.all():
            numbers = np.zeros((6, self.num_envs), np.int64)
            self._row, self._subtotal, self._total, self._steps = numbers[:4]
            self._roll, self._rolls_left = numbers[4:]
            self._over, self._has_started = ~afresh, True
        for count in (self._row, self._subtotal, self._total, self._steps):
            count[afresh] = 0
        self._rolls_left[afresh], self._over[afresh] = ROLLS_PER_TURN - 1, False
        self._roll[afresh] = self._throw(np.zeros(self.num_envs, np.int64))[afresh]
        return self._observe(illegal=np.zeros_like(afresh))

    def step(self, actions: Numbers) -> tuple[Numbers, NDArray[Any], Flags, Flags, dict[str, Any]]:
        rules, given, playing = self._payoffs, np.asarray(actions, np.int64), ~self._over
        if given.shape != playing.shape:
            raise ValueError(f"Give one action for each of the {self.num_envs} games.")
        actions = given.clip(0, self._mask.shape[1] - 1)
        legal = playing & (actions == given) & (self._mask[self._games, actions] > 0)
        illegal, scoring = playing & ~legal, legal & (actions >= KEEP_ACTIONS)
        keeping = legal & ~scoring

        box = np.maximum(actions - KEEP_ACTIONS, 0)
        points = self._points[self._games, box] * scoring
        subtotal = np.minimum(
            self._subtotal + rules.subtotal_gains[box, points], rules.upper_target
        )
        earns_upper = (self._subtotal < subtotal) & (subtotal == rules.upper_target)
        earns_extra = scoring & (self._roll < len(FACES)) & (self._row & rules.bonus_bit > 0)
        rewards = points + rules.upper_bonus * earns_upper + rules.yahtzee_bonus * earns_extra

        self._row = (self._row | rules.row_gains[box, points] * scoring) * playing
        self._subtotal, self._total = subtotal * playing, (self._total + rewards) * playing
        keeps = _keep_numbers()[self._roll, np.minimum(actions, KEEP_ACTIONS - 1)] * keeping
        self._roll = np.where(illegal, self._roll, self._throw(keeps))
        self._rolls_left = np.where(
            playing & ~scoring, self._rolls_left - keeping, ROLLS_PER_TURN - 1
        )
        self._steps = (self._steps + 1) * playing
        ended = illegal | (~self._row & (rules.upper_boxes | rules.lower_boxes) == 0)
        truncated = self._steps >= (self.max_episode_steps or np.inf)
        self._over = ended | truncated
        observations, info = self._observe(illegal)
        return observations, rewards.astype(float), ended, truncated, info

    def action_masks(self) -> Mask:
        return self._mask.copy()

    def _games_to_reset(self, mask: object) -> Flags:
        if mask is None:
            return np.ones(self.num_envs, np.bool_)
        if not isinstance(mask, np.ndarray) or (mask.shape, mask.dtype) != ((self.num_envs,), bool):
            raise ValueError(f"Give reset_mask as a NumPy array of {self.num_envs} booleans.")
        if not (self._has_started or mask.all()):
            raise ValueError("Reset all of the games once before you reset only some.")
        return mask

    def _throw(self, keeps: Numbers) -> Numbers:
        throws = self.np_random.integers(_LATTICE.links.throws, size=self.num_envs)
        return _rolls_after()[keeps, throws].astype(np.int64)

    def _observe(self, illegal: Flags) -> tuple[Numbers, dict[str, Any]]:
        rules, row, roll = self._payoffs, self._row, self._roll
        self._points = rules.points[roll]
        for game in np.flatnonzero((roll < len(FACES)) & (row & rules.joker_bit > 0)):
            self._points[game] = rules.joker_points[joker_case(rules, row[game], roll[game])]
        filled = self._filled[row]
        self._mask = np.empty((self.num_envs, KEEP_ACTIONS + filled.shape[1]), np.int8)
        self._mask[:, :KEEP_ACTIONS] = self._rolls_left[:, None] > 0
        self._mask[:, KEEP_ACTIONS:] = self._allowed[row] & (self._points != BARRED)
        bonus = row & rules.bonus_bit > 0
        observations = np.column_stack(
            [_DICE[roll], self._rolls_left, filled, self._subtotal, bonus]
        )
        info = {"action_mask": self.action_masks(), "total": self._total.copy(), "illegal": illegal}
        # Gymnasium pairs each key with one that says which games have it.
        return observations, info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
