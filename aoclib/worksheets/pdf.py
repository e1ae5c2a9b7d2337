"""Worksheets and their answer key as PDF pages."""

import io
from collections.abc import Iterable
from itertools import accumulate

from matplotlib.backends.backend_pdf import PdfPages

from aoclib.show.board import Board
from aoclib.show.draw.figure import FigureCanvas, Still
from aoclib.show.draw.palette import LIGHT
from aoclib.worksheets.sheets import Worksheet

# A4 in points. The foot is left clear, so that the page also fits US Letter.
WIDTH, HEIGHT, MARGIN = 595, 842, 44
INNER = WIDTH - 2 * MARGIN


def page(worksheet: Worksheet, label: str, answers: bool) -> Still:
    canvas = FigureCanvas(label, WIDTH)
    canvas.write(MARGIN, 59, worksheet.title, 17, font="bold")
    canvas.write(WIDTH - MARGIN, 58, label, 10, "muted", align="right")
    canvas.write(MARGIN, 88, "Answer key" if answers else "Name: " + "_" * 40, 11)
    board = Board(worksheet.grid, has_heights=False)  # Shading would not survive a photocopier.
    y = canvas.paragraph(MARGIN, 102, INNER, worksheet.rules, 10) + 6
    bottom = canvas.board(board, board.layers(), 0, board.extent, (MARGIN - 6, y, 230, 175))
    y += 10
    for paragraph in worksheet.task:
        y = canvas.paragraph(MARGIN + 245, y, INNER - 245, paragraph, 10) + 8
    y = draw_table(canvas, worksheet, max(y, bottom) + 14, answers) + 28
    for question, answer in worksheet.questions:
        canvas.write(MARGIN, y, question, 10.5)
        if answers:
            canvas.write(MARGIN + 330, y, answer, 10.5, font="bold")
        else:
            canvas.write(MARGIN + 330, y, "_" * 26, 10.5)
        y += 26
    return canvas.finish(HEIGHT)


def draw_table(canvas: FigureCanvas, worksheet: Worksheet, top: float, answers: bool) -> float:
    widths = [width for _, width in worksheet.columns]
    edges = [MARGIN + INNER * x / sum(widths) for x in accumulate(widths, initial=0)]
    middles = [(left + right) / 2 for left, right in zip(edges, edges[1:], strict=False)]
    pitch = min(40, 342 / worksheet.table_length)
    rules = [top, *(top + 30 + pitch * row for row in range(worksheet.table_length + 1))]
    canvas.axes.hlines(rules, edges[0], edges[-1], LIGHT["muted"], linewidth=0.5)
    canvas.axes.vlines(edges, top, rules[-1], LIGHT["muted"], linewidth=0.5)
    for x, (heading, _) in zip(middles, worksheet.columns, strict=True):
        last_line = top + 18 + 5 * heading.count("\n")
        canvas.write(x, last_line, heading, 8.5, font="bold", align="center")
    for y, row in zip(rules[1:], worksheet.rows if answers else worksheet.rows[:1], strict=False):
        for x, text in zip(middles, row, strict=True):
            canvas.write(x, y + pitch / 2 + 3.5, text, 10, align="center")
    return rules[-1]


def pdfs(worksheets: Iterable[Worksheet], seed: int) -> tuple[bytes, bytes]:
    """The sheets, and the answer key. With no date in them, equal sheets give equal bytes."""
    files = io.BytesIO(), io.BytesIO()
    undated = {"CreationDate": None}
    with (
        PdfPages(files[0], metadata=undated) as blanks,
        PdfPages(files[1], metadata=undated) as key,
    ):
        for number, worksheet in enumerate(worksheets, start=1):
            for document in blanks, key:
                figure = page(worksheet, f"Sheet {number}, seed {seed}", answers=document is key)
                document.savefig(figure)
    return files[0].getvalue(), files[1].getvalue()
