"""A measured rate beside its limit, and the test that says when the excess is clear."""

from dataclasses import dataclass

import scipy  # loads `special` on its first use, which most processes never reach

ERROR_RATE = 0.01  # over all the tests of one validation together
MOST_BLIND_CREDIT = 0.60
MOST_ABOVE_CHANCE = 0.10
# The edition of the checks. The second adds glimpses, levels that follow, skew, and half the tolerance for readers.
# The third adds a picture's other prompts.
GATES = 3


@dataclass(frozen=True)
class Finding:
    check: str
    subject: str
    hits: int
    trials: int
    limit: float
    method: str
    chance: float | None = None
    rung: int | None = None  # on a ladder

    @property
    def rate(self) -> float:
        return self.hits / self.trials if self.trials else 0.0

    def status(self, tests: int) -> str:
        """One of "fail", "pass", and "too small" when even a perfect score would not be clear."""
        level = ERROR_RATE / tests
        if self.limit**self.trials >= level:
            return "too small"
        return "fail" if self.hits and scipy.special.bdtrc(self.hits - 1, self.trials, self.limit) < level else "pass"
