"""What some code really reads, found with no hooks: it is run on rows that keep a log.

This shares nothing with the recorder. It cannot see reads from a copy of the grid.
"""

import copy
import sys
from contextlib import suppress

from aoclib import climbs, day04, day10, maze, show
from aoclib.record.learner.runs import record_function
from tests.support import ROOT

HELPERS = {module.__file__ for module in (climbs, day04, day10, maze)}


class Logging:
    def note(self, col, is_indexed, wrote=False):
        frame = reader = sys._getframe(2)
        while frame.f_code.co_filename.startswith(str(ROOT / "aoclib")):
            frame = frame.f_back
        is_plain = reader is frame or reader.f_code.co_filename in HELPERS
        if -len(self) <= col < len(self):
            read = frame.f_lineno, (self.number, col % len(self)), wrote
            self.log.append((read, is_indexed and is_plain))

    def __getitem__(self, key):
        for col in range(len(self))[key] if isinstance(key, slice) else [key]:
            self.note(col, is_indexed=True)
        return super().__getitem__(key)

    def __iter__(self):
        for col, value in enumerate(super().__iter__()):
            self.note(col, is_indexed=False)
            yield value


class LoggingText(Logging, str):
    pass


class LoggingList(Logging, list):
    def __setitem__(self, col, value):
        self.note(col, is_indexed=True, wrote=True)
        super().__setitem__(col, value)


def true_reads(function, grid, *arguments):
    """Each as ((line, cell, whether it is a write), whether it was by an index)."""
    log, rows = [], []
    for number, row in enumerate(grid):
        rows.append(LoggingText(row) if isinstance(row, str) else LoggingList(row))
        rows[-1].number, rows[-1].log = number, log
    with suppress(IndexError):
        function(rows, *copy.deepcopy(arguments))
    return log


def reads_in(steps):
    return [(s.line, touch.cell, touch.wrote) for s in steps for touch in s.touches if touch.cell]


def not_found(wanted, among):
    """Those of `wanted` that do not come, in that order, in `among`."""
    missing, position = [], 0
    for read in wanted:
        try:
            position = among.index(read, position) + 1
        except ValueError:
            missing.append(read)
    return missing


def compare(function, grid, *arguments):
    """The reads that are shown and false, those by an index that are not shown, and all shown."""
    log = true_reads(function, grid, *arguments)
    truth = [read for read, _ in log]
    recorded = reads_in(record_function(function, grid, *arguments, folds=False).steps)
    shown = reads_in(show.replay(function, grid, *arguments).steps)
    false = not_found(recorded, truth) + not_found(shown, truth)
    unseen = not_found([read for read, is_indexed in log if is_indexed], recorded)
    return false, unseen, recorded
