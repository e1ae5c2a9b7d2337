"""Every view. Each gives a `Player`, which shows itself as the last line of a notebook cell."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from functools import partial
from importlib import import_module
from os import PathLike
from types import ModuleType
from typing import TYPE_CHECKING, Any

import ipywidgets

from aoclib import climbs, day04, day10
from aoclib import maze as mazes
from aoclib.common.puzzles import HEIGHT_MAP, WORD_SEARCH, Puzzle, puzzle_of
from aoclib.common.require import as_function
from aoclib.grid import Cell, FilePath, GridError, as_text
from aoclib.record.learner.runs import record_function
from aoclib.record.observing import answers_of
from aoclib.record.problem import Problem, check_not_the_goal
from aoclib.record.trails import Search, instructive_trailhead
from aoclib.running.stand_ins import with_stand_ins
from aoclib.search import Cost, Estimate, Neighbors, Place
from aoclib.show.board import Board, is_large
from aoclib.show.deck import Slide, Slides
from aoclib.show.listing import Listing, plain_source
from aoclib.show.own_input import OwnInput
from aoclib.show.player import Player
from aoclib.show.views import diagrams
from aoclib.show.views.any_grid import any_grid
from aoclib.show.views.comparison import Comparison
from aoclib.show.views.crosses import Crosses
from aoclib.show.views.exploring import Exploring
from aoclib.show.views.frames import Frame, coloured_groups, grown_rings, marked_grid
from aoclib.show.views.masks import Masks
from aoclib.show.views.maze import Maze
from aoclib.show.views.own_maze import OwnMaze
from aoclib.show.views.replay import Replayed
from aoclib.show.views.scan import Scan
from aoclib.show.views.trails import Trails
from aoclib.show.views.tree import Tree
from aoclib.show.views.waves import Waves
from aoclib.show.views.words import ANY_DIRECTION, Words

__all__ = [
    "Player", "Slide", "bfs", "charts", "compare", "cross_patterns", "crosses", "dfs", "directions",
    "frames", "grid", "masks", "maze", "own_input", "queue", "replay", "rings", "scan", "search",
    "slides", "source", "tree", "waves", "words",
]  # fmt: skip

if TYPE_CHECKING:
    from aoclib.show import charts

AnyGrid = Sequence[Sequence[Any]]


def _checked(day: ModuleType, grid: AnyGrid) -> Any:
    """A private copy of `grid`, held to the views' limit and to the day's input rules."""
    if isinstance(grid, str | PathLike):
        grid = day.parse(grid)
    if isinstance(grid, OwnInput | Player):
        grid = grid.grid
    if any(len(text) > 1 for row in Board(grid).text for text in row):
        raise GridError("each cell must be a single letter or digit")
    return day.parse(as_text(grid))


def _word(word: object) -> str:
    if not isinstance(word, str):
        raise TypeError(
            'the second argument is the word, such as "SAM"; name others, as in quiz=True'
        )
    return word


def _title(title: object) -> str:
    if not isinstance(title, str):
        raise TypeError(f"the title must be text, not this {type(title).__name__}")
    return title


def frames(grid: AnyGrid, frames: Iterable[Frame], title: str = "") -> Player:
    """A picture of your own. Each frame is a caption, and a dict from cell to group.

    The cells of one group share a colour and an outline.
    """
    return Player(coloured_groups(any_grid(grid), frames, _title(title)))


def grid(
    grid: AnyGrid, marks: Iterable[Cell] | Mapping[Cell, object] | None = None, title: str = ""
) -> Player:
    """Just the picture. `marks` is some places to mark, or a dict of a number for each."""
    return Player(marked_grid(any_grid(grid), [] if marks is None else marks, _title(title)))


def rings(grid: AnyGrid, rings: Iterable[Iterable[Cell]], title: str = "") -> Player:
    """Sets of places that you have worked out, one at each step."""
    return Player(grown_rings(any_grid(grid), rings, _title(title)))


def directions() -> Player:
    """The eight directions, each with its pair of numbers."""
    return Player(diagrams.eight_directions())


def cross_patterns() -> Player:
    """The four crosses, and two shapes that are often taken for one."""
    return Player(diagrams.four_crosses())


def words(grid: AnyGrid, word: str | Iterable[str] = "XMAS", ask: bool = False) -> Player:
    """All matches at once, then one by one. With `ask`, the bare grid comes first.

    `word` may be several: a list of them, or one text with commas.
    """
    if isinstance(word, Iterable) and not isinstance(word, str):
        word = ", ".join(map(_word, word))
    box = partial(ipywidgets.Text, description="Word", layout={"width": "18em"})
    controls: dict[str, Any] = {"word": box, "direction": _direction_menu(all=ANY_DIRECTION)}
    return Player(Words(_checked(day04, grid), _word(word), bool(ask)), controls)


def _direction_menu(**extra: Cell) -> Callable[[], Any]:
    options = {**extra, **{name: step for step, name in day04.DIRECTIONS.items()}}
    layout = {"width": "14em"}
    return partial(ipywidgets.Dropdown, description="Direction", options=options, layout=layout)


def masks(grid: AnyGrid, direction: Cell = (0, 1)) -> Player:
    """The array solver's four letter masks, slid over each other until the words are left."""
    return Player(Masks(_checked(day04, grid), direction), {"direction": _direction_menu()})


def scan(grid: AnyGrid, word: str = "XMAS", quiz: bool = False) -> Player:
    """The word search at work, ray by ray. A `quiz` asks which rays will match."""
    if "," in _word(word):
        raise GridError("scan looks for one word at a time; show.words takes several")
    return Player(Scan(_checked(day04, grid), word=word, quiz=quiz))


def crosses(grid: AnyGrid) -> Player:
    """Each A with its two diagonals, and why they do or do not make a cross."""
    return Player(Crosses(_checked(day04, grid)))


def queue(grid: AnyGrid, start: Cell | None = None) -> Player:
    """`bfs` with no `seen` and no word of memory, for a first look at the loop."""
    heights = _checked(day10, grid)
    return Player(Trails(heights, climbs.count_arrivals, _start(heights, start), None, False))


def bfs(
    grid: AnyGrid, start: Cell | None = None, memory: bool = True, quiz: bool = False
) -> Player:
    """`day10.find_paths`, one dequeue a step. A `quiz` asks what will happen next."""
    return _climb(day10.find_paths, grid, start, memory, quiz)


def dfs(
    grid: AnyGrid, start: Cell | None = None, memory: bool = True, quiz: bool = False
) -> Player:
    """`bfs` with a stack in place of the queue."""
    return _climb(climbs.depth_first, grid, start, memory, quiz)


def tree(
    grid: AnyGrid, start: Cell | None = None, memory: bool = True, depth_first: bool = False
) -> Player:
    """The map and the search tree, on one slider."""
    search = climbs.depth_first if depth_first else day10.find_paths
    return _climb(search, grid, start, memory, quiz=False, view=Tree)


def _climb(
    search: Search,
    grid: AnyGrid,
    start: Cell | None,
    memory: bool,
    quiz: bool,
    view: type[Trails] = Trails,
) -> Player:
    heights = _checked(day10, grid)
    switch = partial(ipywidgets.Checkbox, description="memory", indent=False)
    return Player(
        view(heights, search, _start(heights, start), bool(memory), quiz), {"memory": switch}
    )


def _start(heights: day10.Grid, start: Cell | None) -> Cell | None:
    if start is None:
        return instructive_trailhead(heights, has_room=is_large(heights))
    if not (isinstance(start, Sized) and len(start) == 2):
        raise TypeError("name the options, as in show.bfs(grid, start=(2, 2), memory=False)")
    return int(start[0]), int(start[1])


def waves(grid: AnyGrid) -> Player:
    """The frontier from all trailheads at once, with the number of trails into each cell."""
    return Player(Waves(_checked(day10, grid)))


def maze(grid: AnyGrid, search: Callable[[mazes.Maze], Any] = mazes.breadth_first) -> Player:
    """A search from `aoclib.maze`, or your own, in a maze whose walls can be painted."""
    if not callable(search):
        raise TypeError("pass the function itself, as in show.maze(walls, search); do not call it")
    is_ours = search in (mazes.breadth_first, mazes.depth_first, mazes.mark_on_leaving)
    return Player((Maze if is_ours else OwnMaze)(_checked(mazes, grid), with_stand_ins(search)))


def search(
    starts: Iterable[Place],
    neighbors: Neighbors | Mapping[Place, Iterable[Place]],
    grid: AnyGrid | None = None,
    goal: Place = None,
    quiz: bool = False,
    *,
    cost: Cost | None = None,
    estimate: Estimate | None = None,
    at: Callable[[Place], Cell] | None = None,
    title: str = "",
) -> Player:
    """A search of any puzzle: on its `grid` if it has one, or else as a tree.

    It is breadth-first, Dijkstra's with a `cost(place, neighbor)`, and A* with an
    `estimate(place)`. `at(place)` gives the cell of a place that is more than a cell.
    """
    check_not_the_goal(grid, starts, has_at=at is not None)
    rows = None if grid is None else any_grid(grid)
    problem = Problem(starts, as_function(neighbors), rows, goal, cost, estimate, at).checked()
    stand_ins = {name: with_stand_ins(given) for name, given in problem.functions().items()}
    answers = answers_of(problem._replace(**stand_ins))
    print(answers.printed, end="")
    return Player(Exploring(problem, answers, quiz, _title(title)))


def compare(a: Player, b: Player) -> Player:
    """Two players on one slider, with the work that each does."""
    if not isinstance(a, Player) or not isinstance(b, Player):
        raise TypeError("pass two players, as in show.compare(show.bfs(grid), show.dfs(grid))")
    return Player(Comparison(a.view, b.view))


def replay(function: Callable[..., Any], grid: AnyGrid, *args: Any) -> Player:
    """Run `function(grid, *args)` on a copy of `grid`, and play each of its lines."""
    if not callable(function):
        raise TypeError("pass the function itself, as in show.replay(solve, grid); do not call it")
    if isinstance(grid, str | PathLike):
        raise GridError("this is not a grid yet; make one with parse(text) or load(path) first")
    Board(grid)  # Refuses a grid that is too large before anything is run.
    name = getattr(function, "__name__", "your function")
    return Player(Replayed(name, grid, record_function(function, grid, *args)))


def own_input(day: ModuleType, path: FilePath) -> OwnInput:
    """Both answers and a picture for a file, with boxes to enter a path or upload another."""
    pictures: dict[Puzzle, Callable[[Any], Player]] = {WORD_SEARCH: words, HEIGHT_MAP: waves}
    puzzle = puzzle_of(day)
    return OwnInput(puzzle, pictures[puzzle], path)


def slides(*slides: Slide) -> Slides:
    """Slides for a projector, which a clicker can run from start to end."""
    return Slides(slides)


def source(*functions: Callable[..., Any]) -> str:
    """The source of some functions, highlighted in a notebook. Ours lose their annotations."""
    return Listing("\n\n".join(map(plain_source, functions)))


def __getattr__(name: str) -> Any:
    if name != "charts":
        raise AttributeError(f"module 'aoclib.show' has no attribute {name!r}")
    return import_module("aoclib.show.charts")
