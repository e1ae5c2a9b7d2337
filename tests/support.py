"""Cases and paths that several test files share."""

import csv
import json
import os
from pathlib import Path

import pytest

from aoclib import day04, day10

ROOT = Path(__file__).parent.parent
DATA = ROOT / "data"
NOTEBOOKS = sorted((ROOT / "notebooks").glob("[0-9][0-9]_*.ipynb"))
DAYS = {4: day04, 10: day10}


def cases(name):
    lines = (ROOT / "tests/cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def mistake_cases():
    lines = (ROOT / "tests/cases/mistakes.tsv").read_text("utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t"))


def text_of(case):
    return "\n".join(case["rows"])


def size_of(case):
    return f"{len(case['rows'])}x{len(case['rows'][0])}"


def answers(day, grid):
    return day.part1(grid), day.part2(grid)


LETTERS = day04.load(DATA / "day04-small.txt")
HEIGHTS = day10.load(DATA / "day10-small.txt")


def give_up(reason):
    """Skip a test whose tools are missing, except in CI."""
    (pytest.fail if os.environ.get("AOCLIB_REQUIRE_BROWSER") else pytest.skip)(reason)
