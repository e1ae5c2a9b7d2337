"""Which of the numbers that a program prints are its answers."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import StatisticsError, correlation, mean
from typing import NamedTuple

COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
NUMBER = re.compile(r"(?<![\w.])-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.0)?(?![\w]|\.\d)", re.ASCII)
DURATION = re.compile(r"\s*([nuµμm]?s|\w*sec\w*|millis\w*)\b", re.IGNORECASE)
PART = r"(?:p(?:art\w*)?|teil|deel|del|star|task|solution|answer|puzzle|result|ans|q)[\s_#-]*"
LABELS = {
    number: re.compile(
        rf"(?<![a-z]){PART}(?:{number}|{word}|{letter})(?![a-z\d])|{others}|\[{number}\]"
        rf"|\d\.{number}:|^\W*(?:{number}|{letter})[):]",
        re.IGNORECASE,
    )
    for number, word, letter, others in [
        (1, "one|i", "a", "silver|first|score"),
        (2, "two|ii", "b", "gold|second(?!s)|rating|cross|x-mas|x_mas"),
    ]
}


class Spot(NamedTuple):
    """Where a number is printed, in a way that holds from one grid to the next."""

    pattern: str  # Its line, with the numbers taken out.
    from_end: int  # How many lines of that pattern follow.
    nth: int  # Among the numbers in the line.


class Printed(NamedTuple):
    value: int
    line: str
    order: tuple[int, int]  # Its line's number, and its place in the line.
    label: int | None  # The part that the words before it name.
    repeats: int  # How many lines have its pattern.


def label_of(words: str) -> int | None:
    ends = {part: [m.end() for m in label.finditer(words)] for part, label in LABELS.items()}
    return max((part for part in ends if ends[part]), key=lambda p: ends[p][-1], default=None)


def pattern_of(line: str) -> str:
    """Plurals, padding and timings vary too."""
    return re.sub(r"s\b|\s+", "", re.sub(r"-?\d[\d.,:e-]*\s*([nuµμm]?s\b)?", "#", line))


def numbers_in(output: str) -> dict[Spot, Printed]:
    """Of many lines that are alike, only the last few."""
    lines = [line.strip() for line in COLOUR.sub("", output).splitlines() if line.strip()]
    patterns = list(map(pattern_of, lines))
    totals, later = Counter(patterns), Counter[str]()
    found = {}
    for number in reversed(range(len(lines))):
        line, pattern = lines[number], patterns[number]
        heading = lines[number - 1] if number and NUMBER.fullmatch(line) else ""
        for index, match in enumerate(NUMBER.finditer(line[:500]) if later[pattern] < 4 else ()):
            is_label = (
                label_of(line[: match.end() + 1]) != label_of(line[: match.start()])
                and line[match.end() :].strip()
            )
            if len(match[0]) < 20 and not DURATION.match(line, match.end()) and not is_label:
                value = int(match[0].replace(",", "").removesuffix(".0"))
                label = label_of(line[: match.start()] or heading * (not NUMBER.fullmatch(heading)))
                spot = Spot(pattern, later[pattern], index)
                found[spot] = Printed(value, line, (number, index), label, totals[pattern])
        later[pattern] += 1
    return found


class Sample(NamedTuple):
    """One run: what was printed, the right answers, and facts such as the size of the grid."""

    numbers: Mapping[Spot, Printed]
    answers: Mapping[int, int]
    facts: Sequence[int]


class Column:
    """One spot, over all the samples."""

    def __init__(self, spot: Spot, samples: Sequence[Sample]) -> None:
        self.spot, self.samples = spot, [s for s in samples if spot in s.numbers]
        self.values = [sample.numbers[spot].value for sample in self.samples]
        self.printed = self.samples[-1].numbers[spot]

    def hits(self, part: int) -> float:
        pairs = zip(self.values, self.samples, strict=True)
        return mean(value == sample.answers[part] for value, sample in pairs)

    def likeness(self, part: int) -> float:
        """How closely it follows a part's answers: up to 3."""
        answers = [sample.answers[part] for sample in self.samples]
        gaps = (abs(v - a) / max(abs(v), a, 1) for v, a in zip(self.values, answers, strict=True))
        try:
            following = correlation(self.values, answers)
        except StatisticsError:
            following = 0
        return self.hits(part) + 1 - mean(gaps) + following

    @property
    def varies(self) -> bool:
        return len(set(self.values)) > 1

    @property
    def is_a_fact(self) -> bool:
        facts = zip(*(sample.facts for sample in self.samples), strict=True)
        return tuple(self.values) in facts

    def is_twin_of(self, other: "Column") -> bool:
        """Printed in the same way as another number, or next to it and as much like an answer."""
        if self.spot.pattern == other.spot.pattern:
            return self.printed.repeats <= 2
        is_next = abs(self.printed.order[0] - other.printed.order[0]) <= 2
        is_alike = self.varies and max(map(self.likeness, (1, 2))) > 0.9
        return is_next and is_alike and self.printed.repeats == 1 and not self.printed.label


def columns_of(samples: Sequence[Sample]) -> list[Column]:
    """In the order in which they are printed."""
    seen = Counter(spot for sample in samples for spot in sample.numbers)
    columns = [Column(spot, samples) for spot, times in seen.items() if times >= 0.6 * len(samples)]
    return sorted((c for c in columns if not c.is_a_fact), key=lambda column: column.printed.order)


def best(columns: Sequence[Column], part: int) -> Column | None:
    """Of equals, the last."""
    return max(reversed(columns), key=lambda c: round(c.likeness(part) + c.varies, 2), default=None)


def answer_spots(
    samples: Sequence[Sample], wanted: int | None, name: str, may_guess: bool
) -> dict[int, Spot]:
    """Where each part is printed: under its label, where it is right, or beside the other one."""
    columns = columns_of(samples)
    chosen: dict[int, Column] = {}
    for part in 1, 2:
        labelled = [c for c in columns if c.printed.label == part and c.printed.repeats <= 4]
        exact = [c for c in columns if c.hits(part) == 1 and c.printed.label != 3 - part]
        if column := best([c for c in exact if c in labelled] or exact or labelled, part):
            chosen[part] = column
    columns = [c for c in columns if c.spot.pattern.count("=#") < 3]  # Statistics, as of a cache.
    if may_guess and not chosen and (last := [c for c in columns if c.varies] or columns):
        chosen = {max((1, 2), key=last[-1].likeness): last[-1]}
    if may_guess and len(chosen) == 1:
        chosen = dict(with_twin(*chosen.popitem(), columns))
    if len(chosen) == 1 and not (only := chosen[min(chosen)]).printed.label:
        # One bare number: what the learner says it is, or else what the file's name says.
        chosen = {wanted or label_of(name) or min(chosen): only}
    return {part: chosen[part].spot for part in sorted(chosen) if wanted in (None, part)}


def with_twin(part: int, column: Column, columns: Sequence[Column]) -> Iterator[tuple[int, Column]]:
    """Two answers come in order, whichever each of them looks like."""
    twins = [c for c in columns if c is not column and c.is_twin_of(column)]
    before = [c for c in twins if c.printed.order < column.printed.order]
    after = [c for c in twins if c not in before]
    alike = [c for c in twins if c.spot.pattern == column.spot.pattern]
    if twin := best(after if part == 1 else before, 3 - part):
        yield from [(part, column), (3 - part, twin)]
    elif len(alike) == 1 and not column.printed.label:
        yield from enumerate(sorted([column, *alike], key=lambda c: c.printed.order), start=1)
    else:
        yield part, column
