"""Small pieces of English that the sentences share."""

import reprlib
from collections.abc import Iterable

SHORTENER = reprlib.Repr()
SHORTENER.maxlist = SHORTENER.maxtuple = 25
SHORTENER.maxstring = SHORTENER.maxother = 60


def count(number: int, noun: str, plural: str = "") -> str:
    """For example "1 trail" or "2,044 trails"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(things: Iterable[object]) -> str:
    """For example "a, b and c"."""
    *most, final = map(str, things)
    return f"{', '.join(most)} and {final}" if most else final


def brief(value: object) -> str:
    """`repr`, cut short, whatever a learner's value is."""
    try:
        return SHORTENER.repr(value)
    except ValueError:
        return "a huge number"  # Python refuses to print more than 4,300 digits.


class ProgramError(Exception):
    """What another process said as it failed, which names the kind of error itself."""


def error_text(error: BaseException) -> str:
    if isinstance(error, ProgramError):
        return str(error)
    return f"{type(error).__name__}: {str(error)[:200]}".removesuffix(": ")
