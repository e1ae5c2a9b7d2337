"""The numbers that a program prints, each with what its line says about it."""

import re
from collections import Counter
from collections.abc import Iterator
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
NOISE = re.compile(f"{COLOUR}|{DATE_OR_TIME}|(?<![\\w.])(?:{DURATION})", re.IGNORECASE)
NUMBER = r"(?<![\w.])-?(?:\d{1,3}(?:,\d{3})+|\d{1,30})(?:\.\d+)?(?!\w|\.\d)"

PART = r"p(?:art\w*)?|teil|deel|del|osa|część|czesc|часть|star|task|puzzle|aufgabe|problem|q"
ANSWER = r"answer|ans|result\w*|résultat|solution|soluci[oó]n|r[eé]ponse|respuesta|resposta|lösung"
ANSWER += r"|antwort|antwoord|ergebnis|risultato|svar|wynik|ответ"
TOTAL = r"total\w*|sum\w*|count|found|gesamt\w*|anzahl"


def label_pattern(number: int, word: str, letter: str, metal: str) -> str:
    names = rf"(?:{number}|(?<![a-z])(?:{word}|{letter}))(?![a-z\d])"
    return "|".join([
        rf"(?<![a-z])(?:{PART})[\s_#.-]*{names}",
        rf"(?<![a-z])(?:{ANSWER})[\s_#-]*{names}(?=\s*(?:[:=)-]|is\b))",
        rf"(?<![a-z])part(?:{word}|{letter})(?![a-z])",
        rf"\b{metal}\b|\[(?:{number}|{letter})\]|\b(?:0?4|10)[.-]{number}(?=:)|^\W*(?:{number}|{letter})(?=[):])",
    ])  # fmt: skip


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
    from_end: int  # How many such lines follow.
    nth: int  # Among the numbers in the line.


class Printed(NamedTuple):
    value: float
    line: str
    words: str  # Those before it, back to the last number.
    order: tuple[int, int]  # Its line's number, and its place in the line.
    repeats: int  # How many lines have its pattern.
    is_direct: bool  # Does it follow its label at once, as in "Part 1: 18"?
    heading: int | None  # The part that an earlier line names.


class InLine(NamedTuple):
    value: float
    label: int | None
    words: str
    is_direct: bool


def part_in(token: re.Match[str]) -> int | None:
    return {"part1": 1, "part2": 2}.get(token.lastgroup or "")


def parts_named_in(text: str) -> set[int]:
    return {part for token in TOKEN.finditer(text) if (part := part_in(token))}


def says_nothing(words: str) -> bool:
    """Is this only what may stand between a label and its answer?"""
    return not re.sub(rf"{ANSWER}|{TOTAL}|\bis\b|\bday\b|[\W\d_]", "", words, flags=re.IGNORECASE)


def numbers_in_line(line: str, label: int | None) -> Iterator[InLine]:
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
            yield InLine(int(value) if value.is_integer() else value, label, words, is_direct)
            is_first = False
        position = token.end()


def pattern_of(line: str) -> str:
    """Plurals and padding vary too."""
    return re.sub(r"s\b|\s+", "", re.sub(r"-?\d(?:[\d.,]*\d)?", "#", line))


def numbers_in(output: str) -> dict[Slot, Printed]:
    originals = [
        re.sub(COLOUR, "", line[:LONGEST_LINE]).strip()
        for line in output.splitlines()[-LAST_LINES:]
    ]
    originals = [line for line in originals if line]
    lines = [NOISE.sub("", line) for line in originals]
    patterns = [pattern_of(line) for line in lines]
    repeats, later = Counter(patterns), Counter(patterns)
    found: list[tuple[tuple[str, int | None, int], Printed]] = []
    heading = label = None
    for number, (line, pattern) in enumerate(zip(lines, patterns, strict=True)):
        later[pattern] -= 1
        if later[pattern] >= KEPT_OF_A_KIND:
            label = None
            continue
        numbers = list(numbers_in_line(line, label if says_nothing(line) else None))
        for nth, each in enumerate(numbers):
            printed = Printed(
                each.value, originals[number], each.words, (number, nth), repeats[pattern],
                each.is_direct, heading,
            )  # fmt: skip
            found.append(((pattern, each.label, nth), printed))
        named = parts_named_in(line)
        label = None
        if len(named) == 1 and not any(
            each.label for each in numbers if each.value not in (4, 10, 2024)
        ):
            heading = named.pop()
            label = heading if says_nothing(TOKEN.sub("", line)) else None
    slots, following = {}, Counter[tuple[str, int | None, int]]()
    for kind, printed in reversed(found):
        pattern, label, nth = kind
        slots[Slot(pattern, label, following[kind], nth)] = printed
        following[kind] += 1
    return slots
