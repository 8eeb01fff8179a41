"""One game of random legal moves. It needs the gym extra."""

import gymnasium

env = gymnasium.make("fivedice.gym:fivedice/Yahtzee-v0")
env.action_space.seed(1)
observation, info = env.reset(seed=1)
total, over = 0.0, False
while not over:
    action = env.action_space.sample(mask=info["action_mask"])
    observation, reward, over, _, info = env.step(action)
    total += float(reward)
print(f"Random play scored {total:.0f}.")
