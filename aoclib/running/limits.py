"""How long code may run, measured so that a busy machine fails nobody."""

from typing import NamedTuple

SECONDS = 3.0
MEMORY_LIMIT = 500_000_000
LOOK_EVERY = 0.02  # Seconds.

# Code that gets on uses more of the processor than this, even on a crowded server.
LEAST_SHARE = 0.01
# Whatever else is true, nothing is waited for longer than this many times its limit.
BACKSTOP = 40


class Limit(NamedTuple):
    """How long one call of a function may run."""

    turns: int  # Of its loops, with each call as one more.
    seconds: float  # For what is not counted: library code, and code with no source.


BRIEF = Limit(1_000_000, 1)  # For a try that decides no verdict.
QUICK = Limit(2_000_000, SECONDS)  # For a small grid of ours.
PATIENT = Limit(40_000_000, 5)  # For a large one, and for a teacher's calls.


class Stopwatch:
    """Allows `seconds` of processor time, and `patience` (or as long again) of doing nothing."""

    def __init__(self, seconds: float, patience: float | None = None) -> None:
        self.seconds, self.patience = seconds, patience or seconds
        self.waited = 0.0
        self.idle = 0.0
        self.used_before_idle = 0.0

    def count(self, used: float) -> None:
        """Call this, or `look`, every LOOK_EVERY, with the processor time used so far."""
        self.waited += LOOK_EVERY
        self.idle += LOOK_EVERY
        if used - self.used_before_idle > LEAST_SHARE * self.patience:
            self.idle, self.used_before_idle = 0, used

    def look(self, used: float) -> str:
        """Gives "time" or "waiting" once the code must stop."""
        self.count(used)
        if used > self.seconds or self.waited > BACKSTOP * self.seconds:
            return "time"
        return "waiting" if self.idle > self.patience else ""
