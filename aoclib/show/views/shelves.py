"""Collections as rows of chips."""

from collections.abc import Sequence

from aoclib.grid import Cell
from aoclib.show.scene import Chip, Shelf


def shelf(name: str, chips: Sequence[Chip], size: int, room: int = 7) -> Shelf:
    """The ends of a collection of `size` items, with a count of those in between."""
    if size <= min(room, len(chips)):
        return Shelf(name, tuple(chips))
    head, tail = chips[: room - 3], chips[room - 3 :][-1:]
    return Shelf(name, (*head, Chip(f"{size - len(head) - len(tail):,} more", "gap"), *tail))


def cell_chip(cell: Cell, kind: str = "plain") -> Chip:
    return Chip(f"{cell[0]},{cell[1]}", kind)
