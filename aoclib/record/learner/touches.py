"""Which cells a read or a write reaches, in any form of the grid."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from aoclib.grid import Cell, text_of
from aoclib.record.learner.grids import BLANK, Form, Forms, is_array, is_row, is_simple, stands_for
from aoclib.record.learner.operands import Item, Scope, Unknown
from aoclib.record.learner.pairs import Reading, is_whole, numbers_in
from aoclib.wording import brief

MISSING = object()


class Touch(NamedTuple):
    """One read or write."""

    cell: Cell | None  # Where it landed; None if it missed the grid.
    value: object = None
    asked: tuple[int, int | None] | None = None  # Where it meant to go, if that is elsewhere.
    wrote: bool = False


# Gives the cells that an item stands for, with the values that they hold at that moment.
Reach = Callable[[], list[Touch]]


def no_cells() -> list[Touch]:
    return []


@dataclass
class SymbolSet:
    """A set that was asked for a place. If it ever changes, it was no form of the grid."""

    places: Any
    size: int
    reading: Reading | None
    touches: list[Touch] = field(default_factory=list)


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
        self.symbol_sets: dict[int, SymbolSet] = {}
        self.being_filled: dict[int, Any] = {}

    def read(self, item: Item, scope: Scope) -> list[Touch]:
        self.has_changed = False
        touches = self.reach(item, scope, self.form_being_read)()
        if self.has_changed and self.latest:
            self.catch_up(self.latest)
        return touches

    def catch_up(self, form: Form) -> None:
        """A cell has changed unseen, as in a sort, and so may all the others have."""
        if form.is_table:
            for index in range(form.size):
                self.in_table(form, index, slice(None))
        elif form.stride:
            self.in_flat(form, slice(None))
        else:
            for key in form.holder:
                self.in_mapping(form, key)

    def write(self, item: Item, scope: Scope) -> Reach:
        """Call this before the write, and what it gives afterwards."""
        reach = self.reach(item, scope, self.form_being_written)
        before = reach()
        form, key = self.forms.known.get(id(item.container(scope))), item.key(scope)
        if before or not (form and is_whole(key)):
            return lambda: [touch._replace(wrote=True) for touch in reach()]
        whole_row = partial(self.in_table, form, int(key), slice(None))
        before = whole_row()
        return lambda: [t._replace(wrote=True) for t in whole_row() if t.cell and t not in before]

    def turns(self, collection: Any) -> Iterator[list[Touch]]:
        """What each turn of a loop over `collection` reads."""
        self.forms.form_of(collection)  # So that its rows are known.
        length = len(collection) if id(collection) in self.forms.row_of else 0
        return (self.in_row(collection, index) for index in range(length))

    def membership(self, holder: Any, key: Any) -> list[Touch]:
        """What `key in holder` reads, if `holder` is the set of all the cells with one symbol."""
        if isinstance(holder, dict):
            self.form_being_read(holder)
        if type(holder) not in (set, frozenset) or len(numbers := numbers_in(key)) != 2:
            return []
        if id(holder) not in self.symbol_sets:
            reading = self.forms.as_one_symbol(holder)
            self.symbol_sets[id(holder)] = SymbolSet(holder, len(holder), reading)
        known = self.symbol_sets[id(holder)]
        if known.reading is None or known.size != len(holder):
            return []
        row, col = cell = known.reading.cell(numbers)
        is_inside = self.forms.is_inside(cell)
        touch = Touch(cell, self.forms.text[row][col]) if is_inside else Touch(None, asked=cell)
        known.touches.append(touch)
        return [touch]

    def withdrawn(self) -> set[int]:
        """The ids of the touches that have turned out to be none."""
        changed = [known for known in self.symbol_sets.values() if known.size != len(known.places)]
        return {id(touch) for known in changed for touch in known.touches}

    def form_being_read(self, holder: Any) -> Form | None:
        form = self.forms.form_of(holder)
        if not form:
            self.forms.rule_out(holder)
        return form

    def form_being_written(self, holder: Any) -> Form | None:
        """What is being filled may end as a copy of the grid, but only a read would show that."""
        if id(holder) in self.being_filled and id(holder) not in self.forms.known:
            return None
        form = self.forms.form_of(holder)
        if not form:
            self.being_filled[id(holder)] = holder
        return form

    def reach(self, item: Item, scope: Scope, form_of: Callable[[Any], Form | None]) -> Reach:
        if isinstance(item.container, Item):
            table, index = item.container.container(scope), item.container.key(scope)
            form = form_of(table) if is_whole(index) else None
            if form and form.is_table:
                return partial(self.in_table, form, int(index), item.key(scope))
        holder, key = item.container(scope), item.key(scope)
        if id(holder) in self.forms.row_of:
            return partial(self.in_row, holder, key)
        if isinstance(holder, dict) or type(key) is tuple:
            form = form_of(holder)
        elif item.then and not (is_row(holder) and is_whole(key) and abs(key) >= len(holder)):
            return no_cells  # Only the row is fetched here, and the cell comes next.
        else:
            form = self.forms.form_of(holder)
        if not form:
            return no_cells
        if isinstance(holder, dict):
            return partial(self.in_mapping, form, key)
        if form.stride:
            return partial(self.in_flat, form, key)
        if type(key) is tuple:
            return partial(self.in_array, form, key)
        if is_whole(key) and not is_within(key, len(holder)):
            return partial(self.in_table, form, int(key), column_after(item, scope))
        return no_cells

    def in_row(self, row: Any, key: Any) -> list[Touch]:
        form, index, _ = self.forms.row_of[id(row)]
        is_in_place = len(form.holder) == form.size and form.holder[index] is row
        return self.in_table(form, index, key) if is_in_place else []

    def in_mapping(self, form: Form, key: Any) -> list[Touch]:
        if len(numbers := numbers_in(key)) != 2:
            return []
        cell = form.reading.cell(numbers)
        return [self.landing(form, cell, cell, dict.get(form.holder, key, MISSING))]

    def in_flat(self, form: Form, key: Any) -> list[Touch]:
        touches = []
        for index in indices(key, form.size):
            asked, cell = divmod(index, form.stride), divmod(index % form.size, form.stride)
            if is_within(index, form.size):
                touches.append(self.landing(form, asked, cell, form.holder[index]))
            else:
                touches.append(Touch(None, asked=asked))
        return touches

    def in_array(self, form: Form, key: tuple[Any, ...]) -> list[Touch]:
        if not is_array(form.holder, 2) or len(key) != 2:
            return []
        rows = indices(key[0], form.size)
        return [touch for row in rows for touch in self.in_table(form, row, key[1])]

    def in_table(self, form: Form, index: int, key: Any) -> list[Touch]:
        """What `table[index][key]` reaches."""
        if not is_within(index, form.size):
            if is_whole(key):
                return [Touch(None, asked=form.reading.cell((index, int(key))))]
            is_transposed = form.reading.row == 1
            return [] if is_transposed else [Touch(None, asked=(index - form.reading.border, None))]
        row = form.holder[index]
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
            return Touch(None, asked=asked)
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


def column_after(item: Item, scope: Scope) -> Any:
    """The `col` of `grid[row][col]`, when it is `grid[row]` that is about to fail."""
    try:
        return item.then(scope) if item.then else None
    except (Unknown, LookupError):
        return None
