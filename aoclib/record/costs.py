"""The log of a cheapest-first search, in which a place may be offered again for less."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from aoclib.record.columns import NEVER, Array, Coded, coded
from aoclib.record.searches import NO_ENTRY, SearchLog


@dataclass(frozen=True, kw_only=True)
class CostLog(SearchLog):
    """The log of a search with costs. Each array here has a value for each entry."""

    spent: Array
    estimates: Array
    replaces: Array  # The dearer entry of the same place, or NO_ENTRY.

    @cached_property
    def repeats(self) -> Array:
        return np.not_equal(self.replaces, NO_ENTRY)

    @cached_property
    def best_until(self) -> Array:
        steps = np.full(len(self.places), NEVER)
        steps[self.replaces[self.repeats]] = self.joined[self.repeats]
        return steps

    @cached_property
    def waits_until(self) -> Array:
        return np.asarray(np.minimum(self.left, self.best_until))

    @property
    def distances(self) -> Array:
        return self.spent

    @cached_property
    def priorities(self) -> Array:
        return np.add(self.spent, self.estimates)

    @cached_property
    def written_distances(self) -> Coded[str]:
        return written_amounts(self.spent)

    @cached_property
    def in_turn(self) -> Array:
        return np.argsort(self.priorities, kind="stable")


def written_amount(amount: float) -> str:
    """A cost as text: a whole number if it is large, and otherwise to four figures."""
    return str(round(amount)) if amount >= 1000 else f"{float(amount):.4g}"


def written_amounts(amounts: Array) -> Coded[str]:
    different, which = np.unique(amounts, return_inverse=True)
    return coded(map(written_amount, different.tolist())).take(which)
