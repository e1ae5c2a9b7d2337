"""The words round a picture, as HTML in which a user's text stays text."""

from collections.abc import Mapping
from html import escape

from aoclib.show.draw import svg
from aoclib.show.draw.layout import (
    COORDINATES,
    IN_BACKTICKS,
    SOURCE_COLUMNS,
    board_share,
    caption,
    excerpt,
    has_panel,
    room_for_source,
)
from aoclib.show.draw.samples import sample
from aoclib.show.timeline import ChangingShelf, Code, Shelf, Timeline


def slot(name: str, attributes: str = "") -> str:
    """An empty element for the script to fill. It reserves room for its longest text."""
    return f'<div class="aoc-{name}" data-slot{attributes}></div>'


def shows_code(timeline: Timeline, alone: bool) -> bool:
    return alone and timeline.code is not None and not timeline.questions


def stage_markup(timeline: Timeline, alone: bool, quizzed: bool) -> str:
    """The frame of one timeline, with slots for its title, sentence, counters, shelves and code."""
    board = timeline.board
    sources = {code.source for code in timeline.code.table} if timeline.code else set()
    widest = max((len(line) for source in sources for line in source.lines), default=0)
    rulers = 1 if board.has_rulers else 0
    sizes = {
        "cols": board.extent.cols + rulers,
        "rows": board.extent.rows + rulers,
        "columns": min(widest, SOURCE_COLUMNS) + (6 if timeline.numbers_lines else 3),
        "share": f"{board_share(timeline):.0%}",
    }
    style = ";".join(f"--{name}:{size}" for name, size in sizes.items())
    kinds = {
        "large": board.is_large,
        "aside": not board.is_map,
        "plain-picture": not has_panel(timeline),
    }
    classes = "".join(f" aoc-{kind}" for kind, applies in kinds.items() if applies)
    shelves = [
        slot("shelf aoc-main" if isinstance(shelf, ChangingShelf) and shelf.front else "shelf")
        for shelf in timeline.shelves
    ]
    facts = slot("counters") + "".join(shelves)
    canvas = '<canvas aria-hidden="true"></canvas>'
    return (
        f'<div class="aoc-stage{classes}" style="{style}">{slot("title")}'
        f'<div class="aoc-board">{canvas}</div>'
        + slot("sentence", ' aria-live="polite"')
        + f'<div class="aoc-panel"><div class="aoc-facts">{facts}</div>'
        + (f'<div class="aoc-magnifier">{canvas}</div>' if board.is_large else "")
        + (slot("source") if shows_code(timeline, alone) else "")
        + ('<div class="aoc-quiz" aria-live="polite"></div>' if quizzed else "")
        + "</div></div>"
    )


def sentence_markup(sentence: str) -> str:
    return COORDINATES.sub(r'<span class="aoc-cell">\g<0></span>', escape(sentence))


def with_code(sentence: str) -> str:
    return IN_BACKTICKS.sub(r"<code>\1</code>", sentence_markup(sentence))


def stressed_markup(sentence: str, stressed: str) -> str:
    return f"<strong>{with_code(stressed)}</strong>{with_code(sentence.removeprefix(stressed))}"


def legend_markup(legend: Mapping[str, str]) -> str:
    entries = []
    for kind, meaning in legend.items():
        cols, shapes, label = sample(kind)
        view = " ".join(map(svg.units, (-0.55, -0.55, cols + 0.1, 1.1)))
        drawing = "".join(svg.element(shape, label) for shape in shapes)
        picture = f'<svg aria-hidden="true" viewBox="{view}">{drawing}</svg>'
        entries.append(f"<span>{picture}{escape(meaning)}</span>")
    return "".join(entries)


def shelf_markup(shelf: Shelf) -> str:
    chips = " ".join(f'<i class="aoc-{chip.kind}">{escape(chip.text)}</i>' for chip in shelf.chips)
    return f"<b>{escape(shelf.name)}</b> {chips}"


def source_markup(timeline: Timeline, code: Code) -> str:
    lines = []
    for number, text, role in excerpt(code, room_for_source(timeline)):
        tag = "mark" if role == "decided" else "span"
        kind = ' class="aoc-ran"' if role == "ran" else ""
        indent = min(len(text) - len(text.lstrip()), 16)  # A wrapped line hangs under its start.
        html = escape(text).replace("(", "(<wbr>")  # A better place to wrap than inside a name.
        numbered = f' data-line="{number}"' if timeline.numbers_lines else ""
        lines.append(f'<{tag}{kind}{numbered} style="--indent:{indent}">{html or " "}</{tag}>')
    return f"<small>{escape(caption(code.source))}</small><div>{''.join(lines)}</div>"
