"""Places written short, for the chips on a shelf and the nodes of a tree."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from aoclib.common.wording import brief
from aoclib.search import Place
from aoclib.show.timeline import Chip

LONGEST_LABEL = 28


def label_of(place: Place) -> str:
    """A place written short enough for a chip or a node, as in 3,4."""
    label = written(place)
    if parts_of(place) and not isinstance(place, frozenset):
        label = label[1:-1]  # The chip itself does for the outer brackets.
    return clipped(label, LONGEST_LABEL)


def clipped(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 1] + "…"


def parts_of(place: Place) -> Sequence[Any]:
    if is_dataclass(place):
        return [getattr(place, field.name) for field in fields(place)]
    return tuple(place) if isinstance(place, tuple | frozenset) else ()


def written(place: Place) -> str:
    """A place with only what tells it from another: no type's name, and no quotes."""
    parts = [written(part) for part in parts_of(place)[:LONGEST_LABEL]]
    if isinstance(place, frozenset):
        return "{" + ",".join(sorted(parts)) + "}"
    if parts:
        return "(" + ",".join(parts) + ")"
    if isinstance(place, Enum):
        return place.name
    return place.replace("\n", "/") if isinstance(place, str) and place else brief(place)


def place_chip(place: Place, kind: str = "plain") -> Chip:
    return Chip(label_of(place), kind)
