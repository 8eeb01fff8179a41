"""The Gymnasium environments with random legal actions, beside `pyhtzee`, on one core each."""

import random
import time
from statistics import median

import numpy as np
import pyhtzee

from fivedice.gym import YahtzeeEnv, YahtzeeVectorEnv

BATCH = 4096
ROUNDS = 5


def vector(steps: int = 300) -> float:
    """Choosing the actions is part of the time."""
    env, chance = YahtzeeVectorEnv(BATCH), np.random.default_rng(1)
    _, info = env.reset(seed=1)
    started = time.perf_counter()
    for _ in range(steps):
        mask = info["action_mask"]
        actions = ((chance.random(mask.shape, np.float32) + 1) * mask).argmax(axis=1)
        *_, info = env.step(actions)
    return BATCH * steps / (time.perf_counter() - started)


def single(steps: int = 10_000) -> float:
    """It chooses as the peer does: from a list of the legal actions, with Python's `random`."""
    env, chance = YahtzeeEnv(), random.Random(1)
    _, info = env.reset(seed=1)
    started = time.perf_counter()
    for _ in range(steps):
        (action,) = chance.sample(info["action_mask"].nonzero()[0].tolist(), 1)
        _, _, over, _, info = env.step(action)
        if over:
            _, info = env.reset()
    return steps / (time.perf_counter() - started)


def peer(steps: int = 10_000) -> float:
    game, started = pyhtzee.Pyhtzee(), time.perf_counter()
    for _ in range(steps):
        game.take_action(game.sample_action())
        if game.is_finished():
            game = pyhtzee.Pyhtzee()
    return steps / (time.perf_counter() - started)


if __name__ == "__main__":
    rounds = [(vector(), single(), peer()) for _ in range(ROUNDS)]
    batched, alone, theirs = map(median, zip(*rounds, strict=True))
    print(f"Steps a second: vector {batched:,.0f}, single {alone:,.0f}, peer {theirs:,.0f}")
    print(f"The vector version is {batched / theirs:.0f} times as fast as the peer")
    print(f"The single one is {alone / theirs:.2f} times as fast")
