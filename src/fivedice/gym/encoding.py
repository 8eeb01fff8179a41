"""Moves as actions, and positions as observations. docs/bots.md describes both."""

import numpy as np
from gymnasium.spaces import Discrete, MultiDiscrete
from numpy.typing import NDArray

from fivedice.rules import Card, Keep, RuleError, RuleSet, Score, parse_move, rule_set
from fivedice.rules.moves import Move
from fivedice.rules.pad.dice import FACES, ROLLS_PER_TURN, USUAL_DICE, Dice, places_of
from fivedice.rules.position import Position

Numbers = NDArray[np.int64]
Mask = NDArray[np.int8]

# Keeping all five is no move.
KEEP_ACTIONS = (1 << USUAL_DICE) - 1


def rules_for(rules_id: str) -> RuleSet:
    """The numbers of actions are fixed for five dice, and for one column."""
    rules = rule_set(rules_id)
    if rules.dice != USUAL_DICE or not rules.can_be_solved:
        raise RuleError("unknown_rules", f"There is no environment for the {rules.id} rules.")
    return rules


def action_space(rules: RuleSet) -> Discrete[np.int64]:
    return Discrete(KEEP_ACTIONS + len(rules.boxes))


def observation_space(rules: RuleSet) -> MultiDiscrete[np.int64]:
    dice, boxes = [max(FACES) + 1] * USUAL_DICE, [2] * len(rules.boxes)
    return MultiDiscrete([*dice, ROLLS_PER_TURN, *boxes, rules.upper_target + 1, 2])


def numbers_of(card: Card) -> list[int]:
    """The part of an observation that follows the dice and the rolls left."""
    filled, subtotal = card.boxes, min(card.upper_subtotal, card.rules.upper_target)
    boxes = [int(box.id in filled) for box in card.rules.boxes]
    return [*boxes, subtotal, int(card.next_yahtzee_bonus > 0)]


def kept_by(action: int, dice: Dice) -> Dice:
    return tuple([face for place, face in enumerate(dice) if action >> place & 1])


def move_for(action: int, position: Position) -> Move:
    if action < KEEP_ACTIONS:
        return Keep(kept_by(action, position.dice))
    return Score(position.card.rules.boxes[action - KEEP_ACTIONS].id)


def action_for(move: Move | str, position: Position) -> int:
    rules = position.card.rules
    move = parse_move(move, rules) if isinstance(move, str) else move
    if isinstance(move, Keep):
        return sum(1 << place for place in places_of(move.faces, position.dice))
    return KEEP_ACTIONS + rules.boxes.index(rules.box(move.box))
