"""Simulated players of the mind-reading game."""

import numpy as np

ROUNDS = 100


def repeating_player(pattern: str) -> list[int]:
    """Types a pattern such as "001" over and over."""
    keys = "".join(pattern.replace(",", " ").split())
    if not keys or set(keys) - {"0", "1"}:
        raise ValueError("Type a pattern of 0s and 1s, such as 001.")
    return [int(keys[n % len(keys)]) for n in range(ROUNDS)]


def switching_player(chance: float, seed: int = 0) -> list[int]:
    """Changes key with this probability, and otherwise repeats it."""
    switches = np.random.default_rng(seed).random(ROUNDS) < chance
    return (switches.cumsum() % 2).tolist()
