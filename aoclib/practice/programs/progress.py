"""A line that counts a long check's runs, in a terminal or a notebook."""

import sys
from time import monotonic

from aoclib.common.wording import count

QUIET_SECONDS = 2  # A check that is over by then shows nothing.


class ProgressLine:
    def __init__(self) -> None:
        self.began, self.text = monotonic(), ""
        # A notebook shows standard error in red.
        in_a_notebook = type(sys.stdout).__module__.startswith("ipykernel")
        self.stream = sys.stdout if in_a_notebook else sys.stderr
        self.is_seen = in_a_notebook or sys.stderr.isatty()

    def show(self, runs: int) -> None:
        if self.is_seen and (seconds := monotonic() - self.began) > QUIET_SECONDS:
            self.write(f"Running your program: {count(runs, 'grid')} done in {seconds:.0f} s")

    def clear(self) -> None:
        if self.text:
            self.write("")

    def write(self, text: str) -> None:
        print(f"\r{text:<{len(self.text)}}\r", end="", file=self.stream, flush=True)
        self.text = text
