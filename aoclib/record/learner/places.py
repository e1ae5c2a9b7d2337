"""Which of the code's pairs are places, and which way round they are.

(2, 5) may be a row and a column, an x and a y, a direction or two counts. A variable holds places
if some line that names it touches that very cell, every time. What is always filled from such a
variable, or always fills it, holds places too. Nothing else is drawn.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aoclib.grid import Cell
from aoclib.record.learner.holds import Hold, Holding
from aoclib.record.learner.pairs import Numbers, Reading
from aoclib.record.learner.steps import CodeLine, LineStep, Recording

Carrier = tuple[str, str | tuple[str, ...]]  # A function, and its collection or pair of variables.
Items = tuple[Numbers, ...]

GRID: Carrier = ("", "")  # Its items are the cells that were touched.
NEIGHBOURHOOD = 9  # To be one of more touched cells than this is no evidence.
BEYOND_CHANCE = 3  # Different items, for each to be one of several.
SAMPLES = 40


class Link(NamedTuple):
    """A line on which one carrier may get its items from another."""

    gainer: Carrier
    source: Carrier
    line: CodeLine
    needs: int = 1  # This many different items, at the least.


class Places:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.samples: dict[Link, set[tuple[Items, Items]]] = defaultdict(set)
        self.ever_held: dict[Carrier, set[Numbers]] = defaultdict(set)
        self.contents: dict[Carrier, Items] = {}
        self.holds = self.gather()
        self.readings: dict[Carrier, Reading] = {GRID: Reading()}
        while found := dict(self.next_readings()):
            self.readings |= found

    def gather(self) -> list[Hold]:
        holding, line_cells, picks = Holding(self.recording.steps), LineCells(), Picks()
        named: dict[Carrier, Items] = {}
        for step in holding.follow():
            cells = line_cells.after(step)
            if step.is_skimmed:
                continue
            for pair in step.given:  # From what the calling line named.
                self.note_gain((step.source.name, pair.names), (pair.numbers,), named, step)
            named = pairs_named(step, holding)
            touched = tuple(step.cells)
            if 0 < len(touched) <= NEIGHBOURHOOD:
                for holder, items in named.items():
                    self.note(Link(holder, GRID, step.code_line), items, touched)
            named |= self.collections_named(step)
            picked = picks.after(step)
            for carrier, items in self.gains(step).items():
                self.note_gain(carrier, items, named, step)
                if not any(pair.is_only_added and pair.names == carrier[1] for pair in step.taken):
                    self.note_touched(carrier, items, cells, line_cells.latest, step)
                for holder, chosen in picked.items():
                    if len(chosen) == len(items) and holder != carrier:
                        self.note(Link(carrier, holder, ("picked", step.line), 2), items, chosen)
        return holding.all

    def collections_named(self, step: LineStep) -> dict[Carrier, Items]:
        """With what each held before the step."""
        carriers = [
            (held.owner, name) for name, held in step.positions.items() if name in step.names
        ]
        return {carrier: self.contents.get(carrier, ()) for carrier in carriers}

    def gains(self, step: LineStep) -> dict[Carrier, Items]:
        """What is new in the pairs and collections that the line names."""
        gains: dict[Carrier, Items] = {}
        for name, held in step.positions.items():
            carrier = held.owner, name
            old = self.contents.get(carrier, ())
            if held.items is not old:
                self.contents[carrier] = held.items
                self.ever_held[carrier].update(held.items)
                known = set(old)
                if name in step.names and (new := [i for i in held.items if i not in known]):
                    gains[carrier] = tuple(new)
        for pair in step.taken:
            gains[step.source.name, pair.names] = (pair.numbers,)
        return gains

    def note_touched(
        self, carrier: Carrier, items: Items, cells: Items, latest: Items, step: LineStep
    ) -> None:
        """They may be among the `cells` that their line touched, or be the `latest` touched."""
        rows, cols = self.recording.shape
        if 0 < len(cells) <= min(NEIGHBOURHOOD, rows * cols - 1):
            self.note(Link(carrier, GRID, step.code_line, 2), items, cells)
        if isinstance(carrier[1], str):
            self.note(Link(carrier, GRID, ("latest", step.line), 2), items, latest)

    def note_gain(
        self, carrier: Carrier, items: Items, sources: dict[Carrier, Items], step: LineStep
    ) -> None:
        self.ever_held[carrier].update(items)
        for source, held in sources.items():
            if source != carrier:
                needs = 1 if len(held) <= len(items) else BEYOND_CHANCE
                self.note(Link(carrier, source, step.code_line, needs), items, held)

    def note(self, link: Link, gained: Items, held: Items) -> None:
        if len(self.samples[link]) < SAMPLES:
            self.samples[link].add((gained, held))

    def next_readings(self) -> Iterator[tuple[Carrier, Reading]]:
        """For the carriers that are linked to one whose reading is known."""
        votes: dict[Carrier, Counter[Reading]] = defaultdict(Counter)
        for link, samples in self.samples.items():
            unknown = [each for each in (link.gainer, link.source) if each not in self.readings]
            different = {item for gained, _ in samples for item in gained}
            if len(unknown) == 1 and len(different) >= link.needs:
                for reading in self.possible_readings(unknown[0]):
                    gainer = self.readings.get(link.gainer, reading)
                    source = self.readings.get(link.source, reading)
                    if all(cells_of(gainer, new) <= cells_of(source, old) for new, old in samples):
                        votes[unknown[0]][reading] += len(different)
        for carrier, counted in votes.items():
            best = [reading for reading in counted if counted[reading] == max(counted.values())]
            meanings = {tuple(map(reading.cell, self.ever_held[carrier])) for reading in best}
            if len(meanings) == 1:
                yield carrier, best[0]

    def possible_readings(self, carrier: Carrier) -> list[Reading]:
        items = self.ever_held[carrier]
        if not items or are_directions(items):
            return []
        starts = range(min(map(len, items)) - 1)
        orders = [order for k in starts for order in ((k, k + 1), (k + 1, k))]
        return [Reading(*order, border) for order in orders for border in self.recording.borders]


def pairs_named(step: LineStep, holding: Holding) -> dict[Carrier, Items]:
    """Those that the line uses as they are, and does not change."""
    changed = [pair.names for pair in step.taken]
    return {
        hold.holder: (hold.pair.numbers,)
        for hold in holding.of_call(step.call)
        if step.names.issuperset(hold.pair.names)
        if not hold.pair.is_only_added and hold.pair.names not in changed
    }


def cells_of(reading: Reading, items: Iterable[Numbers]) -> set[Cell]:
    return set(map(reading.cell, items))


def are_directions(items: Iterable[Numbers]) -> bool:
    numbers = {number for item in items for number in item}
    return -1 in numbers and numbers <= {-1, 0, 1}


class LineCells:
    """The cells that each line touched when it last touched any, itself or in what it called."""

    def __init__(self) -> None:
        self.so_far: list[Cell] = []
        self.began: dict[int, int] = {}  # For each call that is in the middle of a line.
        self.remembered: dict[tuple[int, int], Items] = {}

    @property
    def latest(self) -> Items:
        return tuple(self.so_far[-1:])

    def after(self, step: LineStep) -> Items:
        start = self.began.pop(step.call, len(self.so_far))
        if step.touches:
            self.so_far += step.cells
        if step.last("call"):
            self.began[step.call] = start
        elif start < len(self.so_far):
            # Of a longer list, it is enough to keep too many.
            cells = self.so_far[start : start + 4 * NEIGHBOURHOOD]
            self.remembered[step.call, step.line] = tuple(dict.fromkeys(cells))
        return self.remembered.get((step.call, step.line), ())


class Picks:
    """The pairs that a comprehension has gone through, but for those at which a test failed."""

    def __init__(self) -> None:
        self.lines: dict[int, tuple[int, dict[Carrier, list[Numbers]]]] = {}  # For each call.
        self.undecided: dict[int, Carrier] = {}

    def after(self, step: LineStep) -> dict[Carrier, Items]:
        """Nothing, until the comprehension ends."""
        line, picked = self.lines.get(step.call, (0, {}))
        if line != step.line:
            picked = defaultdict(list)
            self.lines[step.call] = step.line, picked
            self.undecided.pop(step.call, None)
        for pair in step.taken:
            picked[step.source.name, pair.names].append(pair.numbers)
            self.undecided[step.call] = step.source.name, pair.names
        test = step.last("test")
        if test and not test.number and step.call in self.undecided:
            picked[self.undecided.pop(step.call)].pop()
        if not step.last("loop end"):
            return {}
        return {holder: tuple(numbers) for holder, numbers in picked.items()}
