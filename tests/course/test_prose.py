"""The numbers and grids in the notebooks' prose, worked out again from their own code.

A claim is a few of a notebook's words, with each figure computed. So a test fails if the words
change their figure, and also if the code or a grid does.
"""

import re
from collections import Counter
from functools import partial
from itertools import pairwise
from types import SimpleNamespace

import nbformat
import pytest

from aoclib import climbs, day04, day10, maze, search, show
from aoclib.course.handout import hand_out
from aoclib.practice.exercises.cost_tasks import minutes_along, quickest_route
from tests.support import NOTEBOOKS, as_a_cell

WORD = {
    1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight",
    9: "nine", 10: "ten", 16: "sixteen",
}  # fmt: skip
SOLUTION = re.compile(r"Solution</summary>\s*```python(.*?)```", re.DOTALL)


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Runs a notebook with its solutions. Gives its names, with `says` and `shown_by` added."""
    hand_out().write_to(tmp_path)
    monkeypatch.chdir(tmp_path / "notebooks")

    def run(prefix):
        [path] = [path for path in NOTEBOOKS if path.name.startswith(prefix)]
        cells, names, values = nbformat.read(path, as_version=4).cells, {}, {}
        for cell in cells:
            for solution in SOLUTION.findall(cell.source):
                as_a_cell(solution, names)
            if cell.cell_type == "code" and "milliseconds(" not in cell.source:  # The slow race.
                values[cell.source] = as_a_cell(re.sub(r"(?m)^check\(.*", "", cell.source), names)
        text = "\n".join(cell.source for cell in cells)

        def says(*claims):
            assert [claim for claim in claims if claim not in text] == []

        def shown_by(code):
            return next(value for source, value in values.items() if code in source)

        return SimpleNamespace(**names, says=says, shown_by=shown_by)

    return run


def steps_where(player, test):
    return [number for number, step in enumerate(player.steps) if test(step)]


def test_day04(read):
    page = read("day04")
    grid, big, words = page.grid, page.big, day04.find_words(page.grid)
    cells, rays = len(grid) * len(grid[0]), page.shown_by("show.scan").steps[1:-1]
    first, second = [cell for cell, n in Counter(w[:2] for w in words).items() if n == 2]
    outcomes = [None, *(ray.outcome for ray in rays)]  # Step 0 has no ray.
    match, off, wrong = map(outcomes.index, ["match", "off", "mismatch"])
    told = [step.sentence for step in page.shown_by("show.crosses").steps]
    cross, half, near_miss = (
        next(n for n, sentence in enumerate(told) if phrase in sentence)
        for phrase in ("That is a cross", "one diagonal is not enough", "SAS and MAM")
    )
    page.says(
        f"This small grid holds {WORD[len(words)]}.",
        f"The {cells} cells made {8 * cells} rays, and {WORD[len(words)]} of them matched",
        f"Two start at `{first}` and two at `{second}`",
        f"Step {match} is a match, step {off} leaves the grid, and step {wrong} meets a wrong",
        f"Step {cross} finds a cross, step {half} has only one good diagonal, and step {near_miss}",
        f"is {len(big)} by {len(big[0])}, which makes {8 * len(big) * len(big[0]):,} rays",
    )
    assert (page.shown_by("show.scan").step, page.shown_by("show.crosses").step) == (match, cross)
    assert page.rows == grid and page.shown_by("grid[4][-1]") == "XMAS"
    assert (rays[wrong - 1].direction, len(rays[wrong - 1].read)) == ((1, 1), 3)  # "Third letter".
    assert sum(ray.outcome == "off" or len(ray.read) == 1 for ray in rays) > len(rays) / 2  # Most.


def test_day10(read):
    page = read("day10")
    grid, on = page.grid, show.bfs(page.grid)
    off, deep = show.bfs(grid, memory=False), show.dfs(grid)
    [skip, *_] = steps_where(on, lambda step: step.skipped)
    meeting = on.steps[skip].current
    joins = steps_where(on, lambda step: meeting in step.added)
    ones = steps_where(on, lambda step: len(step.trail) == 2)
    summits = steps_where(on, lambda step: len(step.trail) == 10)
    uphill = day10.uphill_neighbors(grid, (4, 3))
    wide, wider = show.bfs(page.bowl), show.bfs(page.bowl, memory=False)
    page.says(
        f"`(4, 3)` has height {grid[4][3]}. Of its four neighbours, {WORD[len(uphill)]} have",
        f"its {WORD[len(on.steps[1].added)]} neighbours become the frontier",
        f"**Steps {ones[0]} to {ones[-1]}** take those 1s",
        f"**Steps {joins[0]} and {joins[1]}** both add `{meeting}`",
        f"**Step {skip}** takes the second `{meeting}`",
        f"**Steps {summits[0]} to {summits[-1]}** take the {WORD[on.result]} summits",
        f"first summit at step {steps_where(deep, lambda step: step.found)[0]}, "
        f"and breadth-first only at step {summits[0]}",
        f"both have taken {on.steps[-1].taken} places and found the same {WORD[deep.result]}",
        f"a map with {WORD[len(day10.trailheads(page.hills))]} trailheads",
        f"until step {skip}. There the left one skips `{meeting}`",
        f"the left finds {on.result} summits, and the right {off.result} trails",
        f"more than {WORD[max(step.length for step in on.steps)]} places in its queue",
        f"never holds more than {max(step.length for step in wide.steps)}.",
        f"{wider.result:,} trails lead to the {wide.result} summits",
    )
    assert page.shown_by("memory=False))").step == skip
    assert page.shown_by("int(digit)") == grid and deep.steps[-1].taken == on.steps[-1].taken
    assert [s.current for s in on.steps[: skip + 1]] == [s.current for s in off.steps[: skip + 1]]
    assert max(step.length for step in wider.steps) == wider.result  # "All in the queue".


def test_lesson_1(read):
    page = read("01")
    grid, big = page.grid, page.big
    page.says(
        f"`grid[3][2]` is `{grid[3][2]}` and `grid[2][3]` is `{grid[2][3]}`",
        f"you are at `(0, 2)`, on an {page.letter_after(grid, 0, 0, 0, 1, 2)}",
        f"Here are the {WORD[day04.part1(grid)]} words",
        f"it soon asks for column {len(grid[0])}, which is not there",
        f"from the {grid[4][2]} at `(4, 2)`",
        f"finds an {grid[4][-1]} there",
        f"In a grid of {len(grid)} rows, the rows are numbered 0 to {len(grid) - 1}",
        f"{len(big)} × {len(big[0])} × 8 = {8 * len(big) * len(big[0]):,} rays",
    )
    assert page.shown_by("show.replay").result == "XMAS" and len(grid) != len(grid[0])


def test_lesson_3(read):
    page = read("03")
    grid, walk = page.grid, page.walk
    assert [day10.height_at(grid, place) for place in walk] == list(range(10))
    assert all(b in day10.cardinal_neighbors(a) for a, b in pairwise(walk))

    plain, remembering = page.shown_by("show.queue"), page.shown_by("show.bfs(grid)")
    arrivals = Counter(step.current for step in plain.steps if len(step.trail) == 10)
    [(summit, times), *others] = arrivals.most_common()
    [skip, later_skip, *_] = steps_where(remembering, lambda step: step.skipped)
    meeting = remembering.steps[skip].current
    joins = steps_where(plain, lambda step: meeting in step.added)
    north, east, south, west = (grid[r][c] for r, c in day10.cardinal_neighbors((4, 3)))
    steps = day10.uphill_neighbors(grid, (4, 3))
    ring = ", ".join(map(str, day10.uphill_neighbors(grid, walk[0])))
    nines = sum(row.count(9) for row in grid)
    page.says(
        f"There are {WORD[nines - 1]} more 9s on the map",
        f"has height {grid[4][3]}. North of you is a {north}, east is a {east}, south is a {south} "
        f"and west is a {west}. So you have {WORD[len(steps)]} possible steps: "
        f"`{steps[0]}` and `{steps[1]}`",
        f"Our first ring is `{{{walk[0]}}}`, and the one after it is `{{{ring}}}`",
        f"all {WORD[nines]} summits. So the score is {len(climbs.rings(grid, walk[0])[9])}.",
        f"there are {WORD[nines]} summits. Will `found` end at {nines}?",
        f"`{meeting}` at steps {joins[0]} and {joins[1]}",
        f"It ends at {plain.result}! Two trails meet at `{meeting}`",
        f"A third joins them at `{remembering.steps[later_skip].current}`",
        f"the summit at `{summit}` is counted {WORD[times]} times, and the other two once each",
        f"there really are {WORD[page.count_arrivals(grid, walk[0])]}.",
        f"`{meeting}` still joins the queue twice, at steps {joins[0]} and {joins[1]}",
        f"what happens at step {skip}, when its second copy",
        f"This time `found` ends at {page.count_summits(grid, walk[0])}.",
        f"about {len(page.big)} by {len(page.big[0])}",
        f"{day10.part2(page.bowl):,} of them lead to only {day10.part1(page.bowl)} summits",
    )
    assert [n for _, n in others] == [1, 1] and len(day10.trailheads(page.big)) >= 200
    assert joins == steps_where(remembering, lambda step: meeting in step.added)


def test_lessons_2_and_4(read):
    page = read("02")
    corners = "".join(["M.S", ".A.", "M.S"][r][c] for r, c in [(0, 0), (0, 2), (2, 2), (2, 0)])
    page.says(
        f'you get `"{corners}"`',
        f"`[[1, 5], [4, 3]]` that is {page.largest_row_sum([[1, 5], [4, 3]])}.",
        f"`[[1, 2, 3], [4, 5, 6]]` that is `{page.spiral([[1, 2, 3], [4, 5, 6]])}`",
    )
    page = read("04")
    broad, nodes = page.broad, partial(page.count_nodes, page.broad)
    assert broad == day10.load("../data/day10-broad.txt")  # "The lesson's map".
    steps = show.bfs(broad).steps
    skip = next(number for number, step in enumerate(steps) if step.skipped)
    end = 3, 6
    while onward := day10.uphill_neighbors(broad, end):
        end = onward[0]
    page.says(
        f"`[[0, 1, 2, 7]]` the walk ends at height {page.highest([[0, 1, 2, 7]], (0, 0))}.",
        f"At step {skip}, `{steps[skip].current}` comes up for the second time",
        f"each of the {WORD[page.total_rating(broad)]} trails",
        f"Find `(6, 6)`, near the bottom. Two leaves hang under it, so together they make "
        f"1 + 1 + 1 = {nodes((6, 6))} nodes. Above it is `(6, 7)`, which makes "
        f"1 + {nodes((6, 6))} = {nodes((6, 7))}.",
        f"at `{end}`, before it comes back to try `{day10.uphill_neighbors(broad, (3, 6))[1]}`",
        f"height {broad[4][2]}: `(4, 2)` gets 1 from the north and 1 from the east, so its number "
        f"is {climbs.trails_by_level(broad, [(3, 3)])[2][4, 2]}.",
    )


def test_lesson_5(read):
    page = read("05")
    by_queue, by_stack = (len(path) - 1 for path in page.mine.result)
    start, distance = maze.locate(page.walls, "S"), page.distance_map(page.walls)
    page.says(
        f"the queue's path has {by_queue} moves and the stack's has {by_stack}.",
        f"the goal, which is {distance[maze.locate(page.walls, 'G')]} moves from the start",
        f"must be an {by_queue - 1}, since the search came from there. "
        f"Step to that, then to a {by_queue - 2},",
        f"`{{{start}: 0}}`",
        f"So this sea has {WORD[page.count_islands(page.shown_by('show.grid').grid)]}.",
    )
    for place in (1, 2), (2, 1):  # "Both next to S, and both would add (2, 2)."
        assert {start, (2, 2)} <= set(maze.open_neighbors(page.walls, place))


def test_lesson_6(read):
    page = read("06_")
    fire, jugs = page.shown_by("fire_neighbors, field"), page.shown_by("pourings, goal")
    burning = max(fire.result.values())
    last = [place for place, minute in fire.result.items() if minute == burning]
    ladder = page.explore(["cold"], page.word_neighbors)
    back = page.path_back(ladder, "warm")[-2::-1]
    first_turn = {word: ladder[word] for word in ladder if ladder[word] in (None, "cold")}
    pours, mud = jugs.steps[-1].trail, [".~~~..", "......", "......"]
    straight, round_about = [(0, col) for col in range(6)], quickest_route(2, mud)
    page.says(
        f"{WORD[page.shown_by('knight_moves, board').result[6, 1]].title()} jumps, to move one",
        f"A fire in {WORD[''.join(page.field).count('F')]} places",
        f"The last {WORD[len(last)]} cells burn after {WORD[burning]} minutes, at the top",
        f"just {WORD[len(page.words)]} words",
        f"up the tree: *{', '.join(back)}*",
        str(first_turn).replace("'", '"'),
        f"*card* is `{page.path_back(ladder, 'card')}`".replace("'", '"'),
        f"4 litres after {WORD[[big for _, big in pours].index(4)]} moves, and the seventh",
        f"needs {page.hammer_moves(['S#G', '...'])} moves and not "
        f"{len(maze.breadth_first(['S#G', '...'])) - 1}.",
        f"Straight through is {len(straight) - 1} steps and takes "
        f"{minutes_along(2, mud, straight)} minutes. Going round is {len(round_about) - 1} steps, "
        f"but takes only {minutes_along(2, mud, round_about)} minutes",
        "\n".join(mud),
    )
    assert len(pours) == 8 and {(3, 5), (0, 1), (0, 4)} <= set(page.pourings((3, 1)))
    assert {page.field[row][col] for row, col in fire.steps[0].added} == {"F"}
    assert {row for row, _ in last} <= {0, 1} and (2, 9) not in fire.result
    assert "12345687_" not in page.came_from and (2, 5) in page.knight_moves((4, 4))
    stopped = search.breadth_first(["cold"], page.word_neighbors, "cord")
    assert "cord" in stopped and "warm" not in stopped
    hammer = page.shown_by("at=cell_of")
    page.says(
        f"gets to `(0, 5)` in {hammer.result[0, 5, False]} moves",
        f"needs {hammer.result[0, 5, True]} moves to get there is the one that wins",
    )
    assert (0, 5, True) in hammer.steps[-1].trail and (0, 6, False) in hammer.steps[-1].trail


def test_lesson_6b(read):
    page = read("06b")
    towns = "A", page.next_towns, page.road_minutes
    first, least, order = page.first_costs(*towns), page.least_costs(*towns), []
    page.least_costs("A", lambda town: order.append(town) or page.roads[town], page.road_minutes)
    by_heap = page.shown_by('goal="E"')
    straight, quickest = page.by_moves.steps[-1].trail, page.by_cost.result[page.goal]
    page.says(
        f"in {len(straight) - 1} steps. All but the first and the last are into mud, so that "
        f"takes {sum(page.minutes(*move) for move in pairwise(straight))} minutes",
        f"It says {first['B']}, by the direct road",
        f"by C and D takes only {least['B']} minutes",
        f"in the order {', '.join(order)}. When E first leaves the queue it has {first['E']} "
        f"minutes, and only the second time does it have the true {least['E']}.",
        f"{', '.join(by_heap.result)}. B waits",
        f"happens to B at step {steps_where(by_heap, lambda s: 'again' in s.sentence)[0]}.",
        f"by road all the way, and takes {len(page.by_cost.steps[-1].trail) - 1} minutes",
        f"search took {len(page.by_cost.result):,} places",
        f"a way of {page.guided.result[page.goal]} minutes too, and takes "
        f"{page.guided.steps[-1].taken} places in place of {page.by_cost.steps[-1].taken:,}.",
    )
    assert quickest == page.guided.result[page.goal] == len(page.by_cost.steps[-1].trail) - 1
    assert [page.marsh[row][col] for row, col in (page.start, page.goal)] == ["S", "G"]
    marsh = page.start, page.goal, page.around, page.minutes
    assert show.grid(page.marsh, marks=page.dijkstra(*marsh)).image()
    assert page.a_star(*marsh, page.steps_left)[page.goal] == quickest

    mud, robot = ["..~~..", "......", "..~~.."], page.shown_by("at=cell_of")
    poses = robot.steps[-1].trail
    turns = sum(a[2] != b[2] for a, b in pairwise(poses))
    drives, drive = len(poses) - 1 - turns, partial(show.search, poses[:1], goal=page.has_arrived)
    zigzag = drive(lambda p: [n for n in page.robot_moves(p) if n[1] < 8], cost=page.seconds)
    short = zigzag.steps[-1].trail
    bends = sum(a[2] != b[2] for a, b in pairwise(short))
    cells = len(short) - 1 - bends
    guided = drive(page.robot_moves, cost=page.seconds, estimate=lambda p: p[0] + abs(p[1] - 5))
    page.says(
        "\n".join(mud),
        f"Straight through takes {page.cautious_minutes(mud)} minutes, and going round takes "
        f"{minutes_along(3, mud, quickest_route(3, mud))}.",
        f"the zigzag to G takes {cells} drives, and the way round takes {drives}.",
        f"{drives} drives and {turns} turns, or {robot.result[poses[-1]]} seconds. "
        f"The zigzag needs {bends} turns at the least, and would take {zigzag.result[short[-1]]}.",
        f"{cells} seconds and {bends} turns, and the way round {drives} and {turns}. They tie "
        f"when a turn takes {(drives - cells) / (bends - turns)} seconds",
        f"takes {guided.steps[-1].taken} places, and not {robot.steps[-1].taken}.",
    )


def test_lesson_7(read):
    page = read("07")
    down, head = page.offset(page.grid, 1, 0), 3 * (len(page.heights[0]) + 1) + 3
    top = climbs.trails_by_level(page.slope, [(0, 0)])[9]
    page.says(
        f"a newline after every {len(page.grid[0])} letters",
        f'"down" is +{down}, and "down-right" is +{page.offset(page.grid, 1, 1)}',
        f"is 3 × {down} + 3 = {head}.",
        f"to `[{head - down} {head + 1} {head + down} {head - 1}]`",
        f"The largest is {max(top.values())}.",
        f"just {WORD[len(top)]} numbers stand for {top.total()} walkers",
    )
    assert page.cells[head] == "0"
    assert page.total == day04.part1(page.grid) and page.offset(page.grid, 1, -1) == 8
