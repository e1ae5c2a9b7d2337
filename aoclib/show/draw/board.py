"""How a board looks without its marks: ground, letters, rulers and the overview."""

from collections import defaultdict

from aoclib.grid import Cell
from aoclib.show.draw.shapes import Box, Lines, Shape, Text, square
from aoclib.show.scene import Board, Window

DIGITS = set("0123456789")
GROUNDS = {"#": "wall", " ": "ground-0", "~": "ground-9"}


def visible(board: Board, window: Window) -> Window:
    """The part of `window` that is on the grid."""
    top, left = board.area.nearest((window.top, window.left))
    bottom, right = board.area.nearest(
        (window.top + window.rows - 1, window.left + window.cols - 1)
    )
    return Window(top, left, bottom - top + 1, right - left + 1)


def ground(board: Board, window: Window) -> list[Shape]:
    """Height as a quiet ramp, and walls as solid blocks."""
    if not board.is_map:
        return []
    top, left, rows, cols = part = visible(board, window)
    shades = {cell: shade(board, cell) for cell in part.cells()}
    if not any(shades.values()):
        return [Box("ground-1", left + (cols - 1) / 2, top + (rows - 1) / 2, cols, rows)]
    # By style, since a still draws each run of one style in one go.
    return sorted(Box(style or "ground-0", x, y, 0.94, 0.94) for (y, x), style in shades.items())


def shade(board: Board, cell: Cell) -> str:
    text = board.text[cell[0]][cell[1]]
    if not board.has_heights:
        return "wall" if text == "#" else "ground-0"
    return f"ground-{text}" if text in DIGITS else GROUNDS.get(text, "")


def letters(board: Board, window: Window) -> list[Shape]:
    top, left, rows, cols = visible(board, window)
    quiet = {"#": " ", ".": "·"}
    return [
        Text("ink", left, y, tuple(quiet.get(text, text) for text in row[left : left + cols]))
        for y, row in enumerate(board.text[top : top + rows], start=top)
    ]


def rulers(board: Board, window: Window) -> list[Shape]:
    """Row and column numbers, in the margin of one cell above and to the left."""
    top, left, rows, cols = window
    size = min(0.42, 0.2 + 0.014 * max(rows, cols))
    if not board.has_rulers:
        return [Text("muted", left, top, ())]  # The first shape is always the columns' numbers.
    numbers = tuple(map(str, range(left, left + cols))) if board.is_map else ()
    across = Text("muted", left, top - 0.78, numbers, size)
    down = [Text("muted", left - 0.95, row, (str(row),), size) for row in range(top, top + rows)]
    return [across, *down]


def relief(board: Board) -> list[Shape]:
    """The ground of a whole large grid, in few shapes."""
    _, _, rows, cols = board.area
    squares = defaultdict(list)
    for y, row in enumerate(board.text):
        for x, text in enumerate(row):
            if text == "#":
                squares["wall"].append(square(x, y))
            elif text in DIGITS and board.has_heights:
                squares[f"relief-{text}"].append(square(x, y))
    sheet = Box("ground-0", (cols - 1) / 2, (rows - 1) / 2, cols, rows, 0)
    return [sheet, *(Lines(style, tuple(runs)) for style, runs in squares.items())]


def outline(window: Window, board: Board) -> list[Shape]:
    """The window, as the overview shows it: a frame that is as bold at any scale."""
    top, left, rows, cols = window
    bar = max(board.area.rows, board.area.cols) / 90
    x, y = left + (cols - 1) / 2, top + (rows - 1) / 2
    return [
        *(Box("ink", x, y + side * rows / 2, cols + bar, bar, 0) for side in (-1, 1)),
        *(Box("ink", x + side * cols / 2, y, bar, rows + bar, 0) for side in (-1, 1)),
    ]
