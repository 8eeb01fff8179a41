"""Gymnasium environments. Importing this package registers them."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note("Install fivedice with its gym extra, as in: pip install '.[gym]'")
    raise

from fivedice.gym.encoding import action_for, move_for
from fivedice.gym.single import YahtzeeEnv
from fivedice.gym.vector import YahtzeeVectorEnv

__all__ = ["YahtzeeEnv", "YahtzeeVectorEnv", "action_for", "move_for"]

gymnasium.register(
    "fivedice/Yahtzee-v0",
    entry_point="fivedice.gym:YahtzeeEnv",
    vector_entry_point="fivedice.gym:YahtzeeVectorEnv",
)
