"""Collections as rows of chips."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from aoclib.search import Place
from aoclib.show.scene import Chip, Shelf
from aoclib.wording import brief

LONGEST_LABEL = 28


def shelf(name: str, chips: Sequence[Chip], size: int, room: int = 7) -> Shelf:
    """The ends of a collection of `size` items, with a count of those in between."""
    if size <= min(room, len(chips)):
        return Shelf(name, tuple(chips))
    head, tail = chips[: room - 3], chips[room - 3 :][-1:]
    return Shelf(name, (*head, Chip(f"{size - len(head) - len(tail):,} more", "gap"), *tail))


def label_of(place: Place) -> str:
    """Short enough for a chip or a node, as in 3,4."""
    label = written(place)
    if parts_of(place) and not isinstance(place, frozenset):
        label = label[1:-1]  # The chip itself does for the outer brackets.
    return label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"


def parts_of(place: Place) -> Sequence[Any]:
    if is_dataclass(place):
        return [getattr(place, field.name) for field in fields(place)]
    return tuple(place) if isinstance(place, tuple | frozenset) else ()


def written(place: Place) -> str:
    """Only what tells one place from another: no type's name, and no quotes."""
    parts = [written(part) for part in parts_of(place)]
    if isinstance(place, frozenset):
        return "{" + ",".join(sorted(parts)) + "}"
    if parts:
        return "(" + ",".join(parts) + ")"
    if isinstance(place, Enum):
        return place.name
    return place.replace("\n", "/") if isinstance(place, str) and place else brief(place)


def place_chip(place: Place, kind: str = "plain") -> Chip:
    return Chip(label_of(place), kind)
