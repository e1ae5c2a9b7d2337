"""Small pieces of English that the sentences share."""

import reprlib
from collections.abc import Iterable, Sequence

SHORTENER = reprlib.Repr()
SHORTENER.maxlist = SHORTENER.maxtuple = 25
SHORTENER.maxdict = SHORTENER.maxset = 10
SHORTENER.maxstring = SHORTENER.maxother = 60


def count(number: int, noun: str, plural: str = "") -> str:
    """For example "1 trail" or "2,044 trails"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(things: Iterable[object], last_word: str = "and") -> str:
    """For example "a, b and c"."""
    *most, final = map(str, things)
    return f"{', '.join(most)} {last_word} {final}" if most else final


def brief(value: object) -> str:
    """`repr`, cut short, whatever a learner's value is."""
    if isinstance(value, int) and abs(value) > 10**100:
        return "a huge number"
    try:
        return SHORTENER.repr(value)
    except ValueError:
        return "something huge"  # Python refuses to print more than 4,300 digits.


def size_of(grid: Sequence[Sequence[object]]) -> str:
    """For example "5x7"."""
    return f"{len(grid)}x{len(grid[0])}"


def error_text(error: BaseException) -> str:
    """For example "KeyError: 3"."""
    try:
        message = str(error)[:200]
    except Exception:
        message = ""  # A learner's own kind of error may have a broken __str__.
    return f"{type(error).__name__}: {message}".removesuffix(": ")
