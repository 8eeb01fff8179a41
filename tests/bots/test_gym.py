import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from fivedice import Card
from fivedice.bots import Bot, Position
from fivedice.gym import YahtzeeVectorEnv, action_for, move_for
from fivedice.gym.encoding import KEEP_ACTIONS, numbers_of
from fivedice.rules import Keep
from fivedice.rules.pad.dice import places_of
from tests.support.pads import QUICK_TO_SOLVE

ID = "fivedice/Yahtzee-v0"


def observation_of(position):
    return np.array([*position.dice, position.rolls_left, *numbers_of(position.card)])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", QUICK_TO_SOLVE)
def test_check_env(rules):
    check_env(gymnasium.make(ID, rules=rules).unwrapped)


def test_the_optimal_policy_averages_the_optimum(solver):
    env, totals = gymnasium.make(ID), []
    for seed in range(300):
        env.reset(seed=seed)
        total, over = 0, False
        while not over:
            at = env.unwrapped.position
            _, reward, over, _, info = env.step(action_for(Bot("perfect", solver).choose(at), at))
            total += reward
        assert (total, info["illegal"]) == (info["total"], False)
        totals.append(total)
    assert abs(np.mean(totals) - 254.59) < 3 * 59.6 / len(totals) ** 0.5


def collect_a_face(observation, mask, chance):
    """Makes many Yahtzees, and takes boxes at random."""
    dice = observation[:5].tolist()
    face = max(dice, key=dice.count)
    if mask[0] and dice.count(face) < 5:
        return sum(1 << place for place, own in enumerate(dice) if own == face)
    boxes = KEEP_ACTIONS + np.flatnonzero(mask[KEEP_ACTIONS:])
    return (
        KEEP_ACTIONS + 11
        if len({*dice}) == 1 and KEEP_ACTIONS + 11 in boxes
        else chance.choice(boxes)
    )


@pytest.mark.parametrize(
    "rules", ["yahtzee", "yahtzee-free-joker", "yatzy", "yacht", "kniffel", "yatzy-forced"]
)
def test_the_vector_version_follows_the_rules(rules):
    envs, chance = gymnasium.make_vec(ID, num_envs=100, rules=rules), np.random.default_rng(1)
    assert isinstance(envs, YahtzeeVectorEnv)
    observations, info = envs.reset(seed=1)
    new = Card.parse("", rules)
    cards, bonuses = [new] * 100, 0
    for _ in range(100):
        assert envs.observation_space.contains(observations)
        before = [
            Position(c, tuple(o[:5].tolist()), int(o[5]))
            for c, o in zip(cards, observations, strict=True)
        ]
        actions = []
        for at, observation, mask in zip(before, observations, info["action_mask"], strict=True):
            assert observation.tolist() == observation_of(at).tolist()
            allowed = [move_for(a, at) for a in np.flatnonzero(mask) if a >= KEEP_ACTIONS]
            assert [move.box for move in allowed] == [*at.card.choices(at.dice)]
            actions.append(collect_a_face(observation, mask, chance) if allowed else 0)
        observations, rewards, over, _, info = envs.step(np.array(actions, np.uint8))
        for n, (at, action) in enumerate(zip(before, actions, strict=True)):
            move = move_for(action, at)
            if at.card.full:
                cards[n] = new
                continue
            if isinstance(move, Keep):
                places_of(move.faces, tuple(observations[n, :5]))
                assert observations[n, 5] == at.rolls_left - 1
            else:
                cards[n] = at.card.score(move.box, at.dice)
                bonuses += at.card.bonus_for(at.dice)
            assert (rewards[n], over[n]) == (cards[n].total - at.card.total, cards[n].full)
    assert bool(bonuses) == bool(new.rules.yahtzee_bonus)


def test_the_vector_versions_dice_are_fair_and_seeded():
    envs = YahtzeeVectorEnv(60_000)
    first, _ = envs.reset(seed=1)
    assert np.array_equal(first, envs.reset(seed=1)[0])
    assert np.bincount(first[:, :5].ravel())[1:] == pytest.approx([50_000] * 6, rel=0.015)
    after, *_ = envs.step(np.full(60_000, 0b11))
    thrown = after[:, :5].sum(axis=1) - first[:, :2].sum(axis=1)
    assert (thrown.mean(), thrown.var()) == pytest.approx((10.5, 8.75), rel=0.015)


def test_an_illegal_action_forfeits_the_game():
    env, envs = gymnasium.make(ID), YahtzeeVectorEnv(1)
    env.reset(seed=1)
    envs.reset(seed=1)
    for _ in range(2):
        _, reward, over, _, info = env.step(KEEP_ACTIONS)
        _, rewards, overs, _, infos = envs.step(np.array([KEEP_ACTIONS]))
    assert (
        (reward, over, info["illegal"])
        == (rewards[0], overs[0], infos["illegal"][0])
        == (0, True, True)
    )


def first_boxes(info):
    return KEEP_ACTIONS + info["action_mask"][:, KEEP_ACTIONS:].argmax(axis=1)


def test_a_seed_gives_the_dice_that_numpy_throws_one_roll_at_a_time():
    env, chance = gymnasium.make(ID), np.random.default_rng(5)
    observation, info = env.reset(seed=5)
    for _ in range(100):
        assert observation[:5].tolist() == sorted(chance.integers(1, 7, 5))
        observation, _, over, _, info = env.step(np.flatnonzero(info["action_mask"])[-1])
        if over:
            chance.integers(1, 7, 5)
            observation, info = env.reset()


def test_a_reset_mask_starts_only_those_games_afresh():
    envs = gymnasium.make_vec(ID, num_envs=3)
    with pytest.raises(ValueError, match="all of the games once"):
        envs.reset(options={"reset_mask": np.array([True, False, False])})
    _, info = envs.reset(seed=1)
    before, *_, info = envs.step(first_boxes(info))
    after, info = envs.reset(options={"reset_mask": np.array([False, True, False])})
    assert (after[[0, 2]] == before[[0, 2]]).all()
    assert after[:, 6:19].sum(axis=1).tolist() == [1, 0, 1]
    assert info["total"][1] == 0
    with pytest.raises(ValueError, match="3 booleans"):
        envs.reset(options={"reset_mask": np.array([0, 1, 0])})


@pytest.mark.parametrize("most", [3, 13, 20])
def test_games_end_and_are_cut_short_as_in_gymnasiums_own_vector(most):
    def endings(mode):
        envs = gymnasium.make_vec(ID, 2, mode, max_episode_steps=most)
        _, info = envs.reset(seed=1)
        for _ in range(30):
            _, _, ended, truncated, info = envs.step(first_boxes(info))
            yield ended.tolist(), truncated.tolist()

    assert [*endings("vector_entry_point")] == [*endings("sync")]
