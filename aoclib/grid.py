"""Text to grid and back: every input rule and limit, in one place."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterable
from os import PathLike
from typing import NamedTuple

Cell = tuple[int, int]
FilePath = str | PathLike[str]

SOLVER_LIMIT = 2000
VIEW_LIMIT = 200
# Room for the largest grid as UTF-16 with quotes and separators.
BYTE_LIMIT = 40_000_000
LINE_LIMIT = 50 * SOLVER_LIMIT


class GridError(ValueError):
    """Input that cannot be used. The message gives the cause and, where known, the place."""

    def __init__(
        self, cause: str, source: str = "", line: int | None = None, column: int | None = None
    ) -> None:
        self.cause, self.source, self.line, self.column = cause, source, line, column
        parts = [source, line and f"line {line}", column and f"column {column}"]
        place = ", ".join(part for part in parts if part)
        super().__init__(f"{place}: {cause}" if place else cause)


class Alphabet(NamedTuple):
    """What the cells of one kind of grid may hold."""

    symbols: str
    cell_name: str
    grid_name: str


LETTERS = Alphabet(string.ascii_uppercase + ".", "a letter or '.'", "a Day 4 word search")
HEIGHTS = Alphabet(string.digits + ".", "a height (0 to 9, or '.')", "a Day 10 height map")
WALLS = Alphabet("#.SG", "a wall (#), floor (.), start (S) or goal (G)", "a maze")

FIELD = re.compile(r'[^\s,;"]+')
LONG_FIELD = re.compile(r'[^\s,;"]{2,}')
EMPTY_FIELD = re.compile(r'[,;][\s"]*[,;]|\t[ "]*\t')
FILE_NAME = re.compile(
    r"[^\n]{0,300}(\.(txt|text|csv|tsv|in|input|dat|md)|[/\\](input|data)\w*)|(?-i:input)", re.I
)
WEB_PAGE = re.compile(r"\s*<(!doctype|html|head|body|meta|pre|\?xml)\b", re.I)
MARKDOWN_FENCE = re.compile(r"\s*(```+|~~~+)\s*\w*\s*")
# From a line's first cell to its end.
FILLED_LINE = re.compile(r'[^\s,;"][^\n]*')


def refuse_oversized(length: int, source: str) -> None:
    if length > BYTE_LIMIT:
        limits = f"{BYTE_LIMIT // 10**6} MB and {SOLVER_LIMIT}x{SOLVER_LIMIT} cells"
        raise GridError(f"the input is too large; the limits are {limits}", source)


def check_size(rows: int, cols: int, limit: int, source: str = "") -> None:
    """Refuse a grid with more than `limit` rows or columns."""
    if max(rows, cols) > limit:
        user = "views" if limit == VIEW_LIMIT else "solvers"
        raise GridError(f"the grid is {rows}x{cols}; {user} take up to {limit}x{limit}", source)


def capitals(text: str) -> str:
    """`text` in upper case, still one character to a cell (`"ß".upper()` is two)."""
    if text.isascii():
        return text.upper()
    composed = unicodedata.normalize("NFC", text)
    return "".join(char.upper() if len(char.upper()) == 1 else char for char in composed)


def is_file_name(text: str) -> bool:
    """Was a path given where the text in the file was meant?"""
    return bool(FILE_NAME.fullmatch(text))


def refuse_other_things(text: object, source: str) -> None:
    if isinstance(text, PathLike) or isinstance(text, str) and not source and is_file_name(text):
        raise GridError(
            f"{str(text)!r} is a file name, not the text of a grid; "
            "read the file with load, as in day04.load(path) or day10.load(path)"
        )
    if not isinstance(text, str):
        cause = f"this needs the text of a grid, not a {type(text).__name__}"
        mend = "call its .read()" if hasattr(text, "read") else "generate.as_text(grid) makes that"
        raise GridError(f"{cause}; {mend}", source)


def tidy(text: str, alphabet: Alphabet, source: str = "") -> str:
    """The grid in `text`, as rows of equal length that each end in a newline."""
    refuse_other_things(text, source)
    refuse_oversized(len(text), source)
    block = text.strip() + "\n"
    if is_tidy(block, alphabet):
        return block
    lines = numbered_lines(text, source)
    check_not_numbered(lines, source)
    rows = {number: cells_of(line, source, number) for number, line in lines.items()}
    check_size(len(rows), max(map(len, rows.values())), SOLVER_LIMIT, source)
    check_aligned(lines, source)
    check_rectangular(rows, source)
    block = "\n".join(rows.values()) + "\n"
    check_symbols(block, lines, alphabet, source)
    return block


def text_of(cell: object) -> str:
    return "." if (text := str(cell)) == "-1" else text


def as_text(grid: Iterable[Iterable[str | int]]) -> str:
    """A grid of either day as a file would hold it."""
    return "".join("".join(map(text_of, row)) + "\n" for row in grid)


def is_tidy(block: str, alphabet: Alphabet) -> bool:
    """Is there nothing to tidy? This takes microseconds, which the array solvers need."""
    width = block.index("\n")
    height, extra = divmod(len(block), width + 1)
    if extra or not 0 < width <= SOLVER_LIMIT or height > SOLVER_LIMIT or not block.isascii():
        return False
    data, line_ends = block.encode(), b"\n" * height
    return data[width :: width + 1] == line_ends == data.translate(None, alphabet.symbols.encode())


def numbered_lines(text: str, source: str) -> dict[int, str]:
    """The lines that hold any cells, by line number."""
    text = text.removeprefix("\ufeff")
    if WEB_PAGE.match(text):
        raise GridError("this is a web page, not a grid; save the input as plain text", source)
    if text.startswith("{\\rtf"):
        raise GridError("this is rich text (RTF), not a grid; save it as plain text", source)
    for line_end in "\r\n", *"\r\v\f\x85\u2028\u2029":
        text = text.replace(line_end, "\n")
    lines = {}
    number, counted = 1, 0
    for filled in FILLED_LINE.finditer(text):  # Any number of blank lines costs next to nothing.
        number, counted = number + text.count("\n", counted, filled.start()), filled.end()
        lines[number] = text[text.rfind("\n", 0, filled.start()) + 1 : filled.end()]
        if len(lines) > SOLVER_LIMIT + 2:
            break
    for end in list(lines)[:1] + list(lines)[-1:]:
        if MARKDOWN_FENCE.fullmatch(lines.get(end, "")):
            del lines[end]
    if len(lines) > SOLVER_LIMIT:
        limit = f"solvers take up to {SOLVER_LIMIT}x{SOLVER_LIMIT}"
        raise GridError(f"the grid has more than {SOLVER_LIMIT} rows; {limit}", source)
    if not lines:
        raise GridError("there is no grid in it: the input is empty", source)
    return lines


def check_not_numbered(lines: dict[int, str], source: str) -> None:
    """Refuse a table whose first row or column may be numbering, which looks like heights."""
    top = min(lines)
    if len(lines) == 1 or not re.search("[,;\t]", lines[top].strip()):
        return
    first_row = FIELD.findall(lines[top][:LINE_LIMIT])
    first_column = [field[0] for line in lines.values() if (field := FIELD.search(line))]
    otherwise = "If they are heights, save the grid with nothing between its cells"
    if counts_from_zero(first_row):
        doubt = "0, 1, 2 and so on may be the columns' numbers; if so, delete this line"
        raise GridError(f"{doubt}. {otherwise}", source, top)
    if counts_from_zero(first_column):
        doubt = "0, 1, 2 and so on may be the rows' numbers; if so, delete this column"
        raise GridError(f"{doubt}. {otherwise}", source, top, 1)


def counts_from_zero(fields: list[str]) -> bool:
    return len(fields) > 2 and all(field == str(number) for number, field in enumerate(fields))


def cells_of(line: str, source: str, number: int) -> str:
    """One row, without the separators and quotes around its cells."""
    if len(line) > LINE_LIMIT:
        limit = f"solvers take up to {SOLVER_LIMIT}x{SOLVER_LIMIT}"
        raise GridError(f"the line has {len(line):,} characters; {limit}", source, number)
    line = line if line.isascii() else unicodedata.normalize("NFC", line)
    fields = FIELD.findall(line)
    if len(fields) > 1:
        start = line.index(fields[0])
        if long := LONG_FIELD.search(line):
            rule = "spaces, tabs, commas and semicolons separate only single characters"
            cause = f"{long[0][:20]!r} is not one cell; {rule}"
            if len(re.findall(r"[A-Za-z][a-z]+", line)) > len(fields) / 2:
                cause = "this is a sentence or a title, not a row of a grid"
            raise GridError(cause, source, number, long.start() + 1)
        if gap := EMPTY_FIELD.search(line, start, line.rindex(fields[-1])):
            raise GridError("a cell is empty; write '.' in it", source, number, gap.end())
    return capitals("".join(fields))


def check_aligned(lines: dict[int, str], source: str) -> None:
    """Refuse a table in which only some rows start with empty spreadsheet columns."""
    indents = {}
    for number, line in lines.items():
        before, after = FIELD.split(line, maxsplit=1)
        separators = ",;\t" if "\t" in after.rstrip() else ",;"
        indents[number] = sum(map(before.count, separators))
    if len(set(indents.values())) > 1:
        number = max(indents, key=indents.__getitem__)
        raise GridError("the row starts with an empty cell; write '.' in it", source, number, 1)


def check_rectangular(rows: dict[int, str], source: str) -> None:
    [(width, _)] = Counter(map(len, rows.values())).most_common(1)
    for number, row in rows.items():
        if len(row) != width:
            size = "shorter" if len(row) < width else "longer"
            cause = f"{size} than the others (length {len(row)}, not {width})"
            if number == min(rows):
                cause = f"the first line is {cause}; if it is a title, remove it"
            elif number == max(rows) and len(row) < width:
                cause = f"the last row is {cause}; was the paste cut short?"
            else:
                cause = f"this row is {cause}"
            raise GridError(cause, source, number)


def check_symbols(block: str, lines: dict[int, str], alphabet: Alphabet, source: str) -> None:
    used = set(block) - {"\n"}
    # A word search may use any language's letters.
    strays = {
        char
        for char in used - set(alphabet.symbols)
        if not (alphabet is LETTERS and char.isalpha())
    }
    if not strays:
        return
    other = {LETTERS: HEIGHTS, HEIGHTS: LETTERS}.get(alphabet)
    if other and used <= set(other.symbols):
        cause = f"this looks like the other day's grid: {other.grid_name}, not {alphabet.grid_name}"
        raise GridError(cause, source)
    for number, line in lines.items():
        for column, char in enumerate(capitals(line), start=1):
            if char in strays:
                cause = f"{line[column - 1]!r} is not {alphabet.cell_name}"
                if re.search(r"\dE\+\d", line):
                    cause += "; a spreadsheet seems to have turned the rows into numbers"
                raise GridError(cause, source, number, column)
