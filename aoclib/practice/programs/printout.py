"""The numbers that a program prints, each in a slot that holds from one run to the next."""

import re
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

COLOUR = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")
LABEL = re.compile(r"(?<![a-z])(?:part[ _#-]*|pt?(?=\d))(1|2|one|two|a|b)(?![^\W_])", re.I)
GROUPED = r"(?<![(\[])\d{1,3}(?:,\d{3})+"  # As in 2,534, but not in the pair (2,534).
# A longer run of digits is a row of heights. In "day-10", the hyphen is no minus.
NUMBER = re.compile(rf"(?:(?<!\w)-)?(?<!\d)(?:{GROUPED}|\d{{1,12}})(?:\.\d+)?(?:e-\d\d)?(?!\d)")
# The word after a number may change with it, as in "1 trail" or "900 ms".
NUMBER_AND_UNIT = re.compile(rf"{NUMBER.pattern} *[^\W\d]*")
ASIDE = "\n"  # It begins the shape of a line that is not from standard output.


class Slot(NamedTuple):
    """Where a number is printed."""

    shape: str  # Its line, with # for each number and a mark for each label.
    line: int  # Among the lines of that shape. As in a list, -1 is the last.
    nth: int  # Among the numbers in its line.

    @property
    def is_an_aside(self) -> bool:
        return self.shape.startswith(ASIDE)

    @property
    def label(self) -> int | None:
        """The last part that is named before it or else, as in "123 (part 1)", the next."""
        before = parts_in("#".join(self.shape.split("#")[: self.nth + 1]))
        return before[-1] if before else next(iter(parts_in(self.shape)), None)


class Line(NamedTuple):
    position: int
    text: str

    @property
    def numbers(self) -> list[float]:
        return numbers_in(self.text)


def numbers_in(text: str) -> list[float]:
    values = (float(number.replace(",", "")) for number in NUMBER.findall(with_marks(text)))
    return [int(value) if value.is_integer() else value for value in values]


def with_marks(text: str) -> str:
    """`text` with each label in one spelling, which holds no digit."""
    first = "1", "one", "a"
    return LABEL.sub(lambda label: "<one>" if label[1].lower() in first else "<two>", text)


def parts_in(marked: str) -> list[int]:
    return [1 if mark == "<one>" else 2 for mark in re.findall("<one>|<two>", marked)]


def wording_of(text: str) -> str:
    """A line without its numbers and spaces, to compare with another."""
    return "".join(NUMBER.sub("#", with_marks(text)).split())


class Printout:
    """What one run printed, by the shapes of its lines."""

    def __init__(self, output: str, asides: str = "") -> None:
        self.lines: dict[str, list[Line]] = defaultdict(list)
        self.text = COLOUR.sub("", f"{output}\n{asides}")
        for stream, start in (output, ""), (asides, ASIDE):
            texts = COLOUR.sub("", stream).splitlines()
            # All at once, since a log may have a million lines.
            shapes = NUMBER_AND_UNIT.sub("#", with_marks("\n".join(texts)).replace("#", " "))
            for position, (text, shape) in enumerate(zip(texts, shapes.split("\n"), strict=False)):
                self.lines[start + "".join(shape.split())].append(Line(position, text.strip()))

    @cached_property
    def values(self) -> set[float]:
        return set(numbers_in(self.text))

    def count(self, shape: str) -> int:
        return len(self.lines.get(shape, []))

    def value(self, slot: Slot) -> float | None:
        """The number that this run printed in a slot, or None."""
        try:
            return self.lines.get(slot.shape, [])[slot.line].numbers[slot.nth]
        except IndexError:
            return None
