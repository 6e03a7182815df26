"""A made-up election, simulated many times over."""

import numpy as np


class Election:
    """Our candidate leads the poll in every district, and every poll is somewhat wrong."""

    districts = 25
    lead = 2  #: in percentage points
    typical_error = 4  #: the standard deviation of one poll's error, in points

    def __init__(self, runs: int = 10_000, seed: int = 0) -> None:
        rng = np.random.default_rng(seed)
        self._shared = rng.normal(0, self.typical_error, (runs, 1))
        self._own = rng.normal(0, self.typical_error, (runs, self.districts))

    def wins(self, correlation: float) -> np.ndarray:
        """Whether she wins each district: a row for each run, a column for each district."""
        if not 0 <= correlation <= 1:
            raise ValueError(f"correlation must be from 0 to 1, not {correlation}.")
        # Variances add, so this mixture keeps each poll's error at the same typical size.
        errors = np.sqrt(correlation) * self._shared + np.sqrt(1 - correlation) * self._own
        return errors < self.lead
