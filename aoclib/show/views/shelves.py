"""Collections as rows of chips."""

from collections.abc import Sequence

from aoclib.search import Place
from aoclib.show.scene import Chip, Shelf
from aoclib.wording import brief

LONGEST_LABEL = 14


def shelf(name: str, chips: Sequence[Chip], size: int, room: int = 7) -> Shelf:
    """The ends of a collection of `size` items, with a count of those in between."""
    if size <= min(room, len(chips)):
        return Shelf(name, tuple(chips))
    head, tail = chips[: room - 3], chips[room - 3 :][-1:]
    return Shelf(name, (*head, Chip(f"{size - len(head) - len(tail):,} more", "gap"), *tail))


def label_of(place: Place) -> str:
    """Short enough for a chip or a node, as in 3,4."""
    parts = place if type(place) is tuple and place else [place]
    label = ",".join(part if isinstance(part, str) and part else brief(part) for part in parts)
    return label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"


def place_chip(place: Place, kind: str = "plain") -> Chip:
    return Chip(label_of(place), kind)
