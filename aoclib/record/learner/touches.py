"""Which cells a read or a write reaches, in any form of the grid."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from aoclib.common.wording import brief
from aoclib.grid import Cell, text_of
from aoclib.record.learner.grids import BLANK, Form, Forms, is_array, is_row, is_simple, stands_for
from aoclib.record.learner.pairs import is_whole, numbers_in
from aoclib.record.learner.steps import PADDING, Touch

MISSING = object()


class Row(NamedTuple):
    """One row of a table that holds the grid."""

    form: Form
    number: int  # As it was asked for, so it may be negative.


def indices(key: Any, length: int) -> Sequence[int]:
    """The indices that a key asks for, as they were written."""
    if isinstance(key, slice):
        return range(length)[key]
    return [int(key)] if is_whole(key) else []


def is_within(index: Any, length: int) -> bool:
    return bool(-length <= index < length)


class Touches:
    def __init__(self, forms: Forms) -> None:
        self.forms = forms
        self.latest: Form | None = None  # The form that the board shows.
        self.has_changed = False  # Has a touch just found something that the board lacked?
        self.being_filled: dict[int, Any] = {}

    def row_for(self, container: Any) -> Row | None:
        """The row of the grid that this collection is, if it is one and is still in its place."""
        if id(container) not in self.forms.row_of:
            return None
        form, number, _ = self.forms.row_of[id(container)]
        is_in_place = len(form.container) == form.size and form.container[number] is container
        return Row(form, number) if is_in_place else None

    def row_at(self, container: Any, key: Any) -> Row | None:
        """The row of the grid that `container[key]` fetches, if it fetches one."""
        form = self.forms.known.get(id(container))
        return Row(form, int(key)) if form and form.is_table and is_whole(key) else None

    def read(self, container: Any, key: Any, row: Row | None, is_target: bool) -> list[Touch]:
        """What `container[key]` is about to reach. `row` is the one that `container` is, if any."""
        self.has_changed = False
        if row:
            touches = self.in_table(*row, key)
        elif form := self.form_of(container, is_target):
            touches = self.in_form(form, key)
        else:
            return []
        if self.has_changed and self.latest:
            self.catch_up(self.latest)
        return touches

    def catch_up(self, form: Form) -> None:
        """Look at every cell again, because one has changed unseen, as in a sort."""
        for key in form.container if isinstance(form.container, dict) else range(form.size):
            if form.is_table:
                self.in_table(form, key, slice(None))
            else:
                self.in_form(form, key)

    def form_of(self, container: Any, is_target: bool) -> Form | None:
        """The form of the grid that this is, if any. One that is being filled waits for a read."""
        if (
            is_target
            and id(container) in self.being_filled
            and id(container) not in self.forms.known
        ):
            return None
        form = self.forms.form_of(container)
        if not form and is_target:
            self.being_filled[id(container)] = container
        elif not form:
            self.forms.rule_out(container)
        return form

    def written(self, container: Any, key: Any, row: Row | None) -> list[Touch]:
        """What `container[key] = ...` has just changed."""
        if row:
            touches = self.in_table(*row, key)
        elif whole_row := self.row_at(container, key):
            touches = self.in_table(*whole_row, slice(None))
            self.forms.note_rows(whole_row.form)
        else:
            form = self.forms.known.get(id(container))
            touches = self.in_form(form, key) if form else []
        return [touch._replace(wrote=True) for touch in touches]

    def in_form(self, form: Form, key: Any) -> list[Touch]:
        if isinstance(form.container, dict):
            return self.in_mapping(form, key)
        if form.stride:
            return self.in_flat(form, key)
        if is_array(form.container, 2) and type(key) is tuple and len(key) == 2:
            rows = indices(key[0], form.size)
            return [touch for row in rows for touch in self.in_table(form, row, key[1])]
        if is_whole(key) and not is_within(key, form.size):
            return self.in_table(form, int(key), None)
        return []  # Only a row is fetched.

    def in_mapping(self, form: Form, key: Any) -> list[Touch]:
        if len(numbers := numbers_in(key)) != 2:
            return []
        cell = form.reading.cell(numbers)
        return [self.landing(form, cell, cell, dict.get(form.container, key, MISSING))]

    def in_flat(self, form: Form, key: Any) -> list[Touch]:
        touches = []
        for index in indices(key, form.size):
            asked, cell = divmod(index, form.stride), divmod(index % form.size, form.stride)
            if is_within(index, form.size):
                touches.append(self.landing(form, asked, cell, form.container[index]))
            else:
                touches.append(Touch(None, asked=asked))
        return touches

    def in_table(self, form: Form, index: int, key: Any) -> list[Touch]:
        """What `table[index][key]` reaches."""
        if not is_within(index, form.size):
            if is_whole(key):
                return [Touch(None, asked=form.reading.cell((index, int(key))))]
            is_transposed = form.reading.row == 1
            return [] if is_transposed else [Touch(None, asked=(index - form.reading.border, None))]
        row = form.container[index]
        if not is_row(row):
            return []
        touches = []
        for other in indices(key, len(row)):
            asked = form.reading.cell((index, other))
            if is_within(other, len(row)):
                cell = form.reading.cell((index % form.size, other % len(row)))
                touches.append(self.landing(form, asked, cell, row[other]))
            elif not self.forms.is_inside(asked):
                touches.append(Touch(None, asked=asked))
        return touches

    def landing(self, form: Form, asked: Cell, cell: Cell, value: Any) -> Touch:
        self.latest = form
        if not self.forms.is_inside(cell):
            return Touch(None, None if value is MISSING else PADDING, asked)
        text = self.forms.text[cell[0]][cell[1]]
        if value is MISSING:
            return Touch(cell, text)
        is_same = stands_for(text, value)
        if cell in form.rewritten or not (is_same or text == BLANK):
            now = text if is_same else text_of(value)[:3]
            if form.rewritten.get(cell) != now:
                self.has_changed = True
            form.rewritten[cell] = now
        if type(value) not in (int, str, bool, float):  # Nothing of theirs is kept in a replay.
            if is_simple(value) and hasattr(value, "item"):  # One of NumPy's.
                value = value.item()
            else:
                value = text if is_same else brief(value)
        return Touch(cell, value, None if asked == cell else asked)
