"""Dice for simulated games. A throw depends only on the seed's key and its own number."""

import hashlib

import numpy as np

from fivedice.solver.kernels.compiling import inlined
from fivedice.solver.lattice import Links


def key_for(seed: int) -> np.uint64:
    return np.uint64(int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:8]))


@inlined
def throw(key: np.uint64, number: int, links: Links, keep: int) -> int:
    """The roll that a keep becomes."""
    # A fraction in 53 bits. Each multiplication by six brings out one face.
    fraction = np.int64(_scramble(key, number) >> np.uint64(11))
    while keep < links.first_roll:
        fraction *= 6
        keep = links.one_more[keep, fraction >> 53]
        fraction &= (1 << 53) - 1
    return keep - links.first_roll


@inlined
def _scramble(key: np.uint64, counter: int) -> np.uint64:
    """The SplitMix64 generator, which can jump straight to any point in its sequence."""
    bits = key + np.uint64(counter) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)
