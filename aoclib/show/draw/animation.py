"""Timelines as an animation: the data from which the player's script draws any step."""

import hashlib
import json
import zlib
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from typing import Any

import numpy as np

from aoclib.record.columns import NEVER, Array, Coded, Texts, literal, plain
from aoclib.show.board import Window
from aoclib.show.draw import markup, svg
from aoclib.show.draw.layout import joint_legend
from aoclib.show.draw.shapes import Fill, Label, Outline, Shape
from aoclib.show.draw.stamps import NEAR, in_stacking_order, stamps_of
from aoclib.show.marks import Chains, Layer, layer
from aoclib.show.timeline import ChangingShelf, Question, Shelf, Timeline

Data = dict[str, Any]

PICKS = "picked", "picked-right", "picked-wrong"


def animation_of(timelines: Sequence[Timeline], legend_grows: bool = False) -> Data:
    """Everything the script needs to play `timelines` side by side."""
    alone, length = len(timelines) == 1, max(map(len, timelines))
    quizzed = next((timeline for timeline in timelines if timeline.questions), None)
    frames = "".join(
        markup.stage_markup(timeline, alone, timeline is quizzed) for timeline in timelines
    )
    touching = timelines[0].touching if alone else None
    return {
        "shell": f'<div class="aoc-stages">{frames}</div>{markup.slot("legend")}',
        "length": length,
        "stages": [stage_data(timeline, alone, timeline is quizzed) for timeline in timelines],
        "legend": texts_data(legends(timelines, length, legend_grows), str),
        "quiz": quizzed and digest(quizzed.board.text),  # One tally for each grid.
        "questions": questions_data(quizzed) if quizzed else {},
        "stops": list(timelines[0].stops) if alone else [],
        "rings": next((np.array(timeline.rings) for timeline in timelines if timeline.rings), []),
        "touching": touching and {f"{row},{col}": steps for (row, col), steps in touching.items()},
        "drawing": {"unit": svg.UNIT, "near": NEAR, "dashes": svg.DASHES},
        "tip": "",
    }


def legends(timelines: Sequence[Timeline], length: int, grows: bool) -> Texts:
    """The legend at each step. One that `grows` names a mark only once it has been drawn."""
    if not grows:
        return plain([markup.legend_markup(joint_legend(timelines))])
    changes = sorted(
        {0, *(timeline.first_step_of(kind) for timeline in timelines for kind in timeline.legend)}
    )
    each = [markup.legend_markup(joint_legend(timelines, step)) for step in changes if step < NEVER]
    return Texts(Coded(each, np.searchsorted(changes, np.arange(length), "right") - 1))


def stage_data(timeline: Timeline, alone: bool, quizzed: bool) -> Data:
    board = timeline.board
    work = f" <span>{escape(timeline.work)}</span>" if timeline.work and not alone else ""
    counters = [[escape(name), texts_data(n, escape)] for name, n in timeline.counter_texts.items()]
    slots = [
        texts_data(plain([escape(timeline.title) + work]), str),
        sentences_data(timeline),
        {"counters": counters},
        *map(shelf_data, timeline.shelves),
    ]
    if timeline.code and markup.shows_code(timeline, alone):
        slots.append(
            texts_data(Texts(timeline.code.map(partial(markup.source_markup, timeline))), str)
        )
    layers = in_stacking_order(
        [*timeline.all_layers, *(choice_layers(timeline) if quizzed else [])]
    )
    return {
        "length": len(timeline),
        "slots": slots,  # In the order in which `stage_markup` has them.
        "layers": [layer_data(some, board.area) for some in layers],
        "extent": board.extent._asdict(),
        "magnified": board.is_large and board.magnified,
        "hasRulers": board.has_rulers,
        "isMap": board.is_map,
        "repeatsSearch": not timeline.steps,  # Another picture of the search before it.
        "focus": focus_data(timeline.focus),
        "scroll": timeline.scroll,
    }


def focus_data(focus: Any) -> Data | None:
    if focus is None:
        return None
    cells = focus if isinstance(focus, Coded) else Coded(focus, np.arange(len(focus)))
    rows, cols = np.reshape(cells.table, (-1, 2)).T
    return {"rows": rows, "cols": cols, "codes": cells.codes}


def texts_data(texts: Texts, as_html: Callable[[str], str]) -> Data:
    return {
        "templates": list(map(as_html, texts.templates.table)),
        "codes": texts.templates.codes,
        "numbers": texts.numbers if texts.has_gaps else None,
        "named": texts.named,
        "names": texts.names and texts_data(texts.names, markup.sentence_markup),
    }


def sentences_data(timeline: Timeline) -> Data:
    data = texts_data(timeline.sentences, markup.with_code)
    data["codes"] = data["codes"].copy()
    for step, stressed in timeline.stressed.items():
        html = markup.stressed_markup(timeline.sentences[step], stressed)
        data["codes"][step] = len(data["templates"])
        data["templates"].append(literal(html) if timeline.sentences.has_gaps else html)
    return data


def shelf_data(shelf: Coded[Shelf] | ChangingShelf) -> Data:
    if not isinstance(shelf, ChangingShelf):
        return texts_data(Texts(shelf.map(markup.shelf_markup)), str)
    coded = {"kinds": vars(shelf.kinds), "colours": vars(shelf.colours)}
    return {"changing": vars(shelf) | coded | {"labels": texts_data(shelf.labels, escape)}}


def layer_data(marks: Layer, board: Window) -> Data:
    stamps, which = stamps_of(marks, board)
    unit = 1 if marks.cells.dtype.kind == "i" else svg.UNIT  # Whole cells are often sent already.
    rows, cols = np.round(marks.cells * unit).T
    data = {
        "kind": marks.kind,
        "unit": unit,
        "rows": rows,
        "cols": cols,
        "reach": float(np.abs(marks.to - marks.cells).max()),
        "labels": vars(marks.labels),
        "which": which,
        "near": [list(map(shape_data, stamp.near)) for stamp in stamps],
        "far": [list(map(shape_data, stamp.far)) for stamp in stamps],
    }
    if isinstance(marks, Chains):
        return data | {"parents": marks.parents, "tips": marks.tips}
    return data | {"since": marks.since, "until": marks.until}


def shape_data(shape: Shape) -> Data:
    match shape:
        case Outline(style):
            return {"path": svg.path_of(shape), **style._asdict()}
        case Label():
            return {"label": shape._asdict()}
        case Fill(colour):
            return {"cell": colour}


def choice_layers(timeline: Timeline) -> list[Layer]:
    """A mark of each state for every choice with cells. The script decides which are shown."""
    choices = [choice for question in timeline.questions.values() for choice in question.choices]
    spans = np.reshape([choice.span for choice in choices if choice.span], (-1, 2, 2))
    return [layer(kind, spans[:, 0], spans[:, 1], until=0) for kind in PICKS]


def questions_data(timeline: Timeline) -> dict[int, Data]:
    questions = {
        step: question_data(question, f"{timeline.title} {step}")
        for step, question in timeline.questions.items()
    }
    choices = [choice for question in questions.values() for choice in question["choices"]]
    for index, choice in enumerate(choice for choice in choices if choice["cells"]):
        choice["mark"] = index  # In `choice_layers`.
    return questions


def question_data(question: Question, name: str) -> Data:
    choices = []
    for key, choice in enumerate(question.choices, start=1):
        label, why = map(markup.sentence_markup, (choice.label, choice.why))
        shown = {"label": label, "why": why, "key": "0" if choice.alone else str(key)}
        choices.append(choice._asdict() | shown)
    return {
        "id": digest((name, question)),
        "prompt": markup.sentence_markup(question.prompt),
        "choices": choices,
        "several": question.several,
        "elsewhere": markup.sentence_markup(question.elsewhere),
    }


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def as_json(animation: Mapping[str, Any] | None) -> str:
    """The data as JSON, with its arrays joined and compressed.

    The script's `unpack` undoes this.
    """
    starts: dict[bytes, int] = {}
    end = 0

    def set_aside(array: Array) -> Data:
        nonlocal end
        numbers = array.astype("<i4").tobytes()
        if numbers not in starts:
            starts[numbers], end = end, end + len(array)
        return {"slice": [starts[numbers], starts[numbers] + len(array)]}

    text = json.dumps(animation, separators=(",", ":"), default=set_aside)
    packed = b64encode(compressed(np.frombuffer(b"".join(starts), "<i4"))).decode()
    return f'{{"animation":{text},"numbers":"{packed}","count":{end}}}'


def compressed(numbers: Array) -> bytes:
    """The differences between neighbouring numbers, which are mostly small, compressed."""
    differences = np.diff(numbers, prepend=np.int32(0))
    zigzag = (differences << 1) ^ (differences >> 31)  # 0, -1, 1, -2 become 0, 1, 2, 3.
    lowest_bytes_first = zigzag.view("u1").reshape(-1, 4).T.tobytes()
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    return packer.compress(lowest_bytes_first) + packer.flush()
