"""The numbers that a program prints, each with what its line says about it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

LAST_LINES = 5000  # No more are read.
LONGEST_LINE = 500
KEPT_OF_A_KIND = 4  # Of many lines that are alike, only the last few can hold an answer.

COLOUR = r"\x1b\[[\d;?]*[A-Za-z]"
DATE_OR_TIME = r"\d{4}-\d\d-\d\d|\d\d?:\d\d:\d\d(?:[.,]\d+)?"
DURATION = (
    r"[\d.,]*\d(?:e-\d+)?\s*(?:[nuµμm]?s|\w*sec\w*|millis\w*|sek\w*|seg\w*)\b"
    r"|\b(?:took|time|elapsed|runtime)\b[a-z ()]*[\s:=]*[\d.,]*\d(?:e-\d+)?"
)
NOISE = re.compile(f"{DATE_OR_TIME}|(?<![\\w.])(?:{DURATION})", re.IGNORECASE)
NUMBER = r"(?<![\w.])-?(?:\d{1,3}(?:,\d{3})+|\d{1,30})(?:\.\d+)?(?!\w|\.\d)"

PART = r"p(?:art\w*)?|teil|deel|del|osa|część|czesc|часть|star|task|puzzle|aufgabe|problem|q"
ANSWER = r"answer|ans|result\w*|résultat|solution|soluci[oó]n|r[eé]ponse|respuesta|resposta|lösung"
ANSWER += r"|antwort|antwoord|ergebnis|risultato|svar|wynik|ответ"
TOTAL = r"total\w*|sum\w*|count|found|gesamt\w*|anzahl"


def label_pattern(number: int, word: str, letter: str, metal: str) -> str:
    name = rf"(?:{number}|(?<![a-z])(?:{word}|{letter}))(?![a-z\d])"
    ways = [
        rf"(?<![a-z])(?:{PART})[\s_#.-]*{name}",  # Part 1, p1, Teil 1, part one
        rf"(?<![a-z])part(?:{word}|{letter})(?![a-z])",  # partOne
        rf"(?<![a-z])(?:{ANSWER})[\s_#-]*{name}(?=\s*(?:[:=)-]|is\b))",  # Answer 1:
        rf"\b{metal}\b",
        rf"\[(?:{number}|{letter})\]",  # [1], [a]
        rf"\b(?:0?4|10)[.-]{number}(?=:)",  # 10.1:
        rf"^\W*(?:{number}|{letter})(?=[):])",  # 1), a:
    ]
    return "|".join(ways)


LABELS = {1: label_pattern(1, "one|i", "a", "silver"), 2: label_pattern(2, "two|ii", "b", "gold")}
TOKEN = re.compile(f"(?P<part1>{LABELS[1]})|(?P<part2>{LABELS[2]})|{NUMBER}", re.IGNORECASE)
# Words that go with one part, though people also use them for the other.
HINTS = {
    1: re.compile(r"score|first|\bprim[aeo]|premi[eè]r|\berste", re.IGNORECASE),
    2: re.compile(r"rating|\bcross|x[-_ ]mas|\bmas\b|second|segund|deuxi|zweite", re.IGNORECASE),
}


class Slot(NamedTuple):
    """Where a number is printed, in a way that holds from one grid to the next."""

    pattern: str  # Its line, with the numbers taken out.
    label: int | None  # The part that is named before it.
    nth: int  # Among the numbers in the line.
    from_end: int = 0  # How many such lines follow.


class Printed(NamedTuple):
    value: float
    label: int | None  # The part that is named before it.
    words: str  # Those before it, back to the last number.
    is_direct: bool  # Does it follow its label at once, as in "Part 1: 18"?
    # The rest is known only from the whole output.
    line: str = ""
    order: tuple[int, int] = (0, 0)  # Its line's number, and its place in the line.
    repeats: int = 1  # How many lines have its pattern.
    heading: int | None = None  # The part that an earlier line names.


def part_in(token: re.Match[str]) -> int | None:
    return {"part1": 1, "part2": 2}.get(token.lastgroup or "")


def parts_named_in(text: str) -> set[int]:
    return {part for token in TOKEN.finditer(text) if (part := part_in(token))}


def says_nothing(words: str) -> bool:
    """Is this only what may stand between a label and its answer?"""
    return not re.sub(rf"{ANSWER}|{TOTAL}|\bis\b|\bday\b|[\W\d_]", "", words, flags=re.IGNORECASE)


def numbers_in_line(line: str, label: int | None) -> Iterator[Printed]:
    """`label` is from the line above, if that is nothing but a label."""
    tokens = list(TOKEN.finditer(line))
    labels = [part for token in tokens if (part := part_in(token))]
    if len(labels) == 1 and part_in(tokens[-1]):
        label = labels[0]  # As in "18 (part 1)".
    position, is_first = 0, True
    for token in tokens:
        if part_in(token):
            label, is_first = part_in(token), True
        else:
            words = line[position : token.start()]
            is_followed = bool(re.match(r"\s*[^\W\d]", line[token.end() :]))
            is_direct = bool(label) and is_first and says_nothing(words) and not is_followed
            value = float(token[0].replace(",", ""))
            yield Printed(int(value) if value.is_integer() else value, label, words, is_direct)
            is_first = False
        position = token.end()


def pattern_of(line: str) -> str:
    """Plurals and padding vary too."""
    return re.sub(r"s\b|\s+", "", re.sub(r"-?\d(?:[\d.,]*\d)?", "#", line))


def part_in_name(command: str) -> int | None:
    """As in part2.py, day4_1.py or day10b.py."""
    names = " ".join(PurePath(word).stem for word in command.split())
    parts = parts_named_in(f"run {names}")  # A name such as "1" alone is no label.
    if re.search(r"(4|10)([_.-]1|[_.-]?a)\b", names):
        parts.add(1)
    if re.search(r"(4|10)([_.-]2|[_.-]?b)\b", names):
        parts.add(2)
    return parts.pop() if len(parts) == 1 else None


def heading_in(line: str) -> int | None:
    """The part that a line names, if it gives no number for that part."""
    line = re.sub(r"\bday\W*\d+|\b2024\b", "", line, flags=re.IGNORECASE)
    named = parts_named_in(line)
    is_answered = any(number.label for number in numbers_in_line(line, None))
    return named.pop() if len(named) == 1 and not is_answered else None


def numbers_in(output: str) -> dict[Slot, Printed]:
    lines = [line[:LONGEST_LINE] for line in output.splitlines()[-LAST_LINES:] if line.strip()]
    lines = [re.sub(COLOUR, "", line).strip() for line in lines]
    patterns = [pattern_of(NOISE.sub("", line)) for line in lines]
    repeats, to_come = Counter(patterns), Counter(patterns)
    found: dict[Slot, list[Printed]] = defaultdict(list)
    heading: int | None = None
    label_above: int | None = None
    for number, (line, pattern) in enumerate(zip(lines, patterns, strict=True)):
        to_come[pattern] -= 1
        bare = NOISE.sub("", line) if to_come[pattern] < KEPT_OF_A_KIND else ""
        label = label_above if says_nothing(bare) else None
        for nth, each in enumerate(numbers_in_line(bare, label)):
            printed = each._replace(
                line=line, order=(number, nth), repeats=repeats[pattern], heading=heading
            )
            found[Slot(pattern, each.label, nth)].append(printed)
        named = heading_in(bare)
        heading = named or heading
        label_above = named if says_nothing(TOKEN.sub("", bare)) else None
    return {
        slot._replace(from_end=from_end): printed
        for slot, alike in found.items()
        for from_end, printed in enumerate(reversed(alike))
    }
