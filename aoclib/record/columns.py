"""Long sequences that are cheap to make and to send: a search may have 50,000 steps."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Value = TypeVar("Value")
Other = TypeVar("Other")

NEVER = 10**9  # A step that no recording reaches.


class OnDemand(Sequence[Any]):
    """Like a list, but `make(index)` gives each item when it is asked for."""

    def __init__(self, length: int, make: Callable[[int], Any]) -> None:
        self.length, self.make = length, make

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: Any) -> Any:
        chosen = range(self.length)[index]
        return list(map(self.make, chosen)) if isinstance(chosen, range) else self.make(chosen)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))


@dataclass(frozen=True)
class Coded(Generic[Value]):
    """Values that repeat: each stands once in `table`, and `codes` gives their positions there."""

    table: Sequence[Value]
    codes: Array

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, index: int) -> Value:
        return self.table[int(self.codes[index])]

    def map(self, change: Callable[[Value], Other]) -> "Coded[Other]":
        return Coded(list(map(change, self.table)), self.codes)

    def take(self, indices: Array) -> "Coded[Value]":
        return Coded(self.table, self.codes[indices])


def coded(values: Iterable[Value]) -> Coded[Value]:
    positions: dict[Hashable, int] = {}
    codes = [positions.setdefault(value, len(positions)) for value in values]
    return Coded(list(positions), np.array(codes, int))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Texts:
    """Many texts, as a few templates such as "{place} is {moves} away" and what fills them."""

    templates: Coded[str]
    numbers: Mapping[str, Array] = field(default_factory=dict)
    named: Mapping[str, Array] = field(default_factory=dict)  # Positions in `names`.
    names: "Texts | None" = None

    def __len__(self) -> int:
        return len(self.templates)

    @property
    def has_gaps(self) -> bool:
        return bool(self.numbers or self.named)

    def followed_by(self, more: Sequence[str]) -> "Texts":
        """These texts, and then some that hold no brace. It works only if `named` is empty."""
        table, codes = self.templates.table, self.templates.codes
        templates = Coded([*table, *more], np.append(codes, len(table) + np.arange(len(more))))
        return Texts(templates, self.numbers)

    def __getitem__(self, index: int) -> str:
        template = self.templates[index]
        if not self.has_gaps:
            return template  # With nothing to fill in, a brace is only a brace.
        if "{" not in template and "}" not in template:
            return template  # The columns need not reach this far.
        values = {key: f"{column[index]:,}" for key, column in self.numbers.items()}
        if self.names:
            values |= {key: self.names[column[index]] for key, column in self.named.items()}
        return template.format_map(values)


def plain(texts: Iterable[str]) -> Texts:
    return Texts(coded(texts))


def filled(template: str, **numbers: Any) -> Texts:
    """One template, filled from each position of some equally long lists of whole numbers."""
    columns = {key: np.asarray(column, int) for key, column in numbers.items()}
    length = len(next(iter(columns.values())))
    return Texts(Coded([template], np.zeros(length, int)), columns)


def literal(text: str) -> str:
    """A template that gives just this text."""
    return text.replace("{", "{{").replace("}", "}}")
