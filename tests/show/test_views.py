from collections import Counter

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from aoclib import GridError, day04, day10, generate, maze, show
from aoclib.practice.exercises.lesson_tasks import distance_map
from aoclib.show.draw.layout import excerpt, joint_legend
from tests.show.pictures import from_image, marks_at, marks_of, saved_texts
from tests.support import DATA, DAYS, HEIGHTS, LETTERS, cases, size_of, text_of

BROAD = day10.load(DATA / "day10-broad.txt")
WALLS = maze.load(DATA / "maze.txt")
BIG_LETTERS = day04.load(DATA / "day04-full.txt")
BIG_HEIGHTS = day10.load(DATA / "day10-full.txt")


def sentences(player):
    return [step.sentence for step in player.steps]


@pytest.mark.parametrize("case", [c for c in cases("day10") if "searches" in c], ids=size_of)
def test_bfs_dequeues_in_the_original_programs_order(case):
    grid = day10.parse(text_of(case))
    for search in case["searches"]:
        player = show.bfs(grid, tuple(search["start"]), search["memory"])
        taken = [step for step in player.steps if step.current is not None]
        assert [list(step.current) for step in taken] == search["dequeued"]
        assert player.result == player.steps[-1].found == search["found"]
        for step in taken:
            assert [day10.height_at(grid, c) for c in step.trail] == list(range(len(step.trail)))
        if not search["memory"]:
            assert len({step.trail for step in taken}) == len(taken)


@pytest.mark.parametrize("case", [c for c in cases("day04") if "words" in c], ids=size_of)
def test_day04_views_find_what_the_original_program_does(case):
    grid = day04.parse(text_of(case))
    rays = [step for step in show.scan(grid).steps if step.current]
    assert len(rays) == 8 * len(grid) * len(grid[0])
    assert [[*r.current, *r.direction] for r in rays if r.outcome == "match"] == case["words"]
    crosses = [step for step in show.crosses(grid).steps if step.current]
    assert [list(c.current) for c in crosses if c.outcome == "match"] == case["crosses"]
    assert sum(show.masks(grid, d).result for d in day04.DIRECTIONS) == case["part1"]


def test_the_three_ends_of_a_ray_look_different_and_light_different_lines():
    player = show.scan(LETTERS)
    [timeline], looks = player.timelines, {}
    for number, ray in enumerate(player.steps[1:6], start=1):
        source, lit = timeline.code[number]
        kinds = {mark.kind for mark in marks_at(timeline, number)} - {"current", "faint", "wrong"}
        looks[ray.outcome] = *kinds, source.line(max(lit))
    assert looks["match"] == ("match", "return True")
    assert looks["off"] == ("leaves", "    return False")
    assert looks["mismatch"][1] == "        return False"


def test_crosses_say_which_pattern_matched_or_why_none_did():
    for text, words in [
        ("M.M/.A./S.S", "at the top"),
        ("S.S/.A./M.M", "at the bottom"),
        ("S.M/.A./S.M", "on the right"),
        ("M.S/.A./M.S", "on the left"),
        ("M.S/.A./S.M", "MAM and SAS. Neither"),
        ("M../.A./..S", "one diagonal is not enough"),
        ("A", "on the edge"),
    ]:
        assert words in show.crosses(text.split("/")).steps[0].sentence


def test_waves_are_the_searches_without_memory_summed_by_height():
    grid = day10.parse(generate.height_map(9, 12))
    searches = [show.bfs(grid, start, memory=False) for start in day10.trailheads(grid)]
    taken = Counter(step.current for player in searches for step in player.steps if step.current)
    assert sum((Counter(wave.trails) for wave in show.waves(grid).steps), Counter()) == taken


def test_the_default_trailhead_shows_a_repeat_and_explains_it():
    for grid in HEIGHTS, BIG_HEIGHTS:
        text = " ".join(sentences(show.bfs(grid)))
        assert "2 copies" in text and "skipped" in text


def test_a_search_of_thousands_of_steps_shows_the_ends_of_its_queue():
    player = show.bfs(day10.load(DATA / "day10-diamond.txt"), memory=False)
    assert max(step.length for step in player.steps) == player.result == 2044
    queue = player.timelines[0].shelves[0][player.poster]
    assert [chip.text for chip in queue.chips][-3] == "2,037 more"


def test_a_full_size_map_opens_on_a_search_with_a_frontier_to_see():
    assert max(step.length for step in show.bfs(BIG_HEIGHTS).steps) >= 5


@pytest.mark.parametrize("word", ["XMAS", "XMASA", "XMASAMX"])
def test_each_word_on_a_large_grid_is_inside_the_magnifier(word):
    player = show.words(BIG_LETTERS, word)
    assert player.result == day04.find_words(BIG_LETTERS, word) != []
    for step in range(1, len(player), 7):
        [mark], window = marks_of(player, "word", step), player.timelines[0].magnified_at(step)
        assert window.holds(mark.cell) and window.holds(mark.to)


@pytest.mark.parametrize(
    "words", ["CAT,DOGS", " cat , dogs, cat,", ["cat", "DOGS"], ("CAT", "DOGS")]
)
def test_several_words_are_all_found(words):
    player = show.words(["CAT.", "SGOD"], words)
    assert player.result == [(0, 0, 0, 1), (1, 3, 0, -1)]
    assert [(m.cell, m.to) for m in marks_of(player, "word", 0)] == [
        ((0, 0), (0, 2)),
        ((1, 3), (1, 0)),
    ]
    assert len({mark.colour for mark in marks_of(player, "word", 0)}) == 2
    assert "CAT and DOGS appear 2 times in all" in player.steps[0].sentence
    assert "DOGS" in player.steps[2].sentence and "CAT" not in player.steps[2].sentence


@pytest.mark.parametrize(
    "view, text, words",
    [
        (show.words, "X", "does not appear"),
        (show.scan, "X", "found 0 matches"),
        (show.crosses, "X", "no A"),
        (show.masks, "X", "0 cells"),
        (show.bfs, "5", "no trailhead"),
        (show.bfs, "0", "score is 0"),
        (show.waves, "5", "no trailhead"),
        (show.waves, "01.", "as high as 2"),
        (show.maze, "S#G", "no path"),
    ],
)
def test_grids_with_nothing_to_find(view, text, words):
    player = view(text)
    assert words in player.steps[-1].sentence
    assert player.figure()._repr_png_().startswith(b"\x89PNG")
    assert saved_texts(player)[0].split() == player.timelines[0].title.split()


def test_words_can_be_retyped_filtered_and_clicked():
    player = show.words(LETTERS)
    player.click((0, 3))
    assert player.result == [(0, 0, 0, 1), (0, 6, 0, -1)]
    player.controls["direction"].value = (0, -1)
    assert player.result == [(0, 6, 0, -1)]
    player.click((0, 3))
    player.controls["direction"].label = "all"
    player.controls["word"].value = ""
    assert "empty" in player.notice.value
    player.controls["word"].value = "sam"
    assert player.result == day04.find_words(LETTERS, "SAM") and not player.notice.value


def test_crosses_are_sought_in_the_whole_of_a_large_grid():
    assert show.crosses(BIG_LETTERS).result == day04.part2(BIG_LETTERS)


def test_a_click_on_a_large_grid_moves_the_scan():
    player = show.scan(BIG_LETTERS)
    player.click((139, 70))
    cells = [step.current for step in player.steps if step.current]
    assert cells and all(132 <= row < 140 and 66 <= col < 74 for row, col in cells)


def test_trailhead_and_memory_can_be_changed_in_any_order():
    player = show.bfs(HEIGHTS, (4, 3))
    player.controls["memory"].value = False
    player.click((0, 0))
    assert player.steps[1].current == (4, 3)
    player.click((2, 2))
    assert (player.steps[1].current, player.result) == ((2, 2), 4)


def test_a_wall_goes_into_both_compared_mazes_and_not_into_the_callers():
    walls = maze.parse("S.G\n...")
    player = show.compare(show.maze(walls), show.maze(walls, maze.depth_first))
    player.click((0, 1))
    assert [len(path) - 1 for path in player.result] == [4, 4]
    assert player.step == len(player) - 1 and walls == ["S.G", "..."]


@pytest.mark.parametrize("view", [show.bfs, show.dfs])
@pytest.mark.parametrize("memory", [True, False])
def test_quiz_answers_come_from_the_next_step(view, memory):
    timeline = view(HEIGHTS, memory=memory, quiz=True).timelines[0]
    assert timeline.steps == view(HEIGHTS, memory=memory).steps
    kinds = set()
    for question, step in zip(timeline.questions.values(), timeline.steps[1:-1], strict=True):
        right = [choice for choice in question.choices if choice.right]
        if step.visits > 1:
            kinds.add("repeat")
            assert [choice.label.startswith("It is skipped") for choice in right] == [memory]
        elif question.several:
            kinds.add("joins")
            assert [choice.cells for choice in right] == ([(c,) for c in step.added] or [()])
        else:
            kinds.add("order")
            assert [choice.label for choice in right] == [" ".join(map(str, step.front))]
            assert len(question.choices) >= 3
    assert kinds == {"repeat", "joins", "order"}


def test_a_quiz_explains_each_neighbour():
    choices = show.bfs("021", quiz=True).timelines[0].questions[0].choices
    assert [choice.why for choice in choices[:2]] == ["is off the map", "is two higher"]
    labels = [choice.label for choice in choices[:4]]
    assert labels == ["north (-1, 0)", "east (0, 1)", "south (1, 0)", "west (0, -1)"]


def test_the_counters_of_crosses_and_masks_count_what_is_on_the_board():
    for player, counter, kind in [
        (show.crosses(LETTERS), "crosses", "centre"),
        (show.masks(LETTERS), "possible starts", "candidate"),
    ]:
        counts = list(player.timelines[0].counters[counter])
        drawn = [len(marks_of(player, kind, step)) for step in range(len(player))]
        # A cross is counted at its own step, and its centre is marked from the next.
        assert counts[:-1] == (drawn[1:] if kind == "centre" else drawn[:-1])
        assert counts[-1] == player.result > 0


def test_the_ray_quiz_asks_at_every_x_and_lights_it():
    timeline = show.scan(LETTERS, quiz=True).timelines[0]
    lit = [
        [m.cell for m in marks_at(timeline, step) if m.kind != "faint"]
        for step in timeline.questions
    ]
    assert lit == [[(r, c)] for r in range(5) for c in range(8) if LETTERS[r][c] == "X"]
    right = [c for question in timeline.questions.values() for c in question.choices if c.right]
    assert sum(not choice.alone for choice in right) == day04.part1(LETTERS)


def test_words_can_ask_over_the_bare_grid_first():
    for grid in LETTERS, BIG_LETTERS:
        asked, plain = show.words(grid, ask=True), show.words(grid)
        assert (
            not marks_at(asked.timelines[0], 0) and asked.timelines[0].counters["matches"][0] == "?"
        )
        assert asked.steps[1:] == plain.steps


@pytest.mark.parametrize("word", ["SMS", "A", "XMAS"])
def test_the_direction_menu_finds_a_word_whichever_way_it_can_be_read(word):
    player = show.words(LETTERS, word)
    for direction in day04.DIRECTIONS:
        player.controls["direction"].value = direction
        rays = [(r, c, *direction) for r in range(5) for c in range(8)]
        assert player.result == [ray for ray in rays if day04.check_direction(LETTERS, *ray, word)]


@pytest.mark.parametrize(
    "player",
    [show.bfs("012"), show.bfs(HEIGHTS), show.crosses("A"), show.scan("XMAS"), show.waves("01")],
    ids=range(5),
)
def test_the_legend_holds_just_the_marks_that_are_used(player):
    [timeline] = player.timelines
    used = {mark.kind for step in range(len(timeline)) for mark in marks_at(timeline, step)}
    assert joint_legend([timeline]).keys() == used - {"cross"} and len(used) <= 6


def test_the_line_that_decided_a_step_stands_out():
    player = show.bfs(HEIGHTS)
    for step, line in (0, "queue ="), (1, "queue.ext"), (6, "if place not"), (13, "found +="):
        [marked] = [
            t for _, t, role in excerpt(player.timelines[0].code[step], 16) if role == "decided"
        ]
        assert marked.strip().startswith(line)


def test_a_kept_grid_comes_back_and_follows_its_file(tmp_path):
    def kept():
        walls = maze.parse("S..G\n....")
        return show.compare(show.maze(walls), show.maze(walls, maze.depth_first)).keep(file)

    file = tmp_path / "mine.txt"
    first, second = kept(), kept()
    assert not file.exists()
    first.click((0, 1))
    second.click((0, 2))
    assert kept().grid == maze.load(file) == ["S##G", "...."]
    file.write_text("my notes")
    first.click((1, 1))
    assert "mine.txt" in first.notice.value and file.read_text() == "my notes"
    with pytest.raises(ValueError, match="only a maze"):
        show.bfs(HEIGHTS).keep(file)


@pytest.fixture
def two_mazes(tmp_path):
    """Two players that keep one maze, as in lesson 5, and their file."""
    file = tmp_path / "mine.txt"
    return show.maze("S..G\n....").keep(file), show.maze("S..G\n....").keep(file), file


def test_a_click_builds_the_wall_that_another_player_has_built(two_mazes):
    upper, lower, file = two_mazes
    lower.click((0, 1))
    upper.click((0, 1))
    assert upper.view.grid == maze.load(file) == ["S#.G", "...."]
    upper.click((0, 1))
    lower.click((0, 1))
    assert lower.view.grid == maze.load(file) == ["S..G", "...."]


def test_with_its_file_deleted_a_maze_is_the_first_one_again(two_mazes):
    upper, _, file = two_mazes
    upper.click((0, 1))
    file.unlink()
    assert upper.grid == ["S..G", "...."]
    upper.click((1, 1))
    assert maze.load(file) == ["S..G", ".#.."]


def test_starting_a_maze_again_can_be_undone_until_the_next_wall(two_mazes):
    upper, lower, file = two_mazes
    lower.click((0, 1))
    for rows, label in (["S..G"], "Bring mine back"), (["S#.G"], "Start again"):
        upper.restart.click()
        assert upper.view.grid == maze.load(file) == [*rows, "...."]
        assert upper.restart.description == label
    upper.restart.click()
    upper.click((1, 2))
    assert (upper.restart.description, upper.grid) == ("Start again", ["S..G", "..#."])


def test_walls_come_back_though_two_players_started_again_and_the_cell_was_rerun(two_mazes):
    upper, lower, file = two_mazes
    upper.click((0, 1))
    lower.restart.click()
    upper.restart.click()
    rerun = show.maze("S..G\n....").keep(file)
    assert (rerun.grid[0], rerun.restart.description) == ("S..G", "Bring mine back")
    rerun.restart.click()
    assert maze.load(file)[0] == "S#.G"


def test_only_a_map_with_another_trailhead_offers_one():
    assert "another trailhead" in show.bfs(HEIGHTS).view.tip and not show.bfs(BROAD).view.tip


@pytest.mark.parametrize("typed", ["~no-such-user/x.txt", "a\0b", "x" * 5000])
def test_a_path_that_cannot_be_read_gets_a_message_and_stays_in_the_box(typed):
    mine = show.own_input(day04, DATA / "day04-small.txt")
    assert mine.widget
    mine.on_message(None, {"path": typed}, [])
    assert "Reading" not in mine.answers.value and "Part 1" not in mine.answers.value
    assert mine.chooser.path == typed


@pytest.mark.slow
def test_running_a_cell_again_frees_what_it_showed():
    cells = ["from aoclib import show; import ipywidgets, gc", *["show.words('XMAS')"] * 5]
    cells.append("gc.collect(); [type(o) for o in gc.get_objects()].count(show.Player)")
    cells.append("sum(hasattr(w, 'animation') for w in ipywidgets.Widget.widgets.values())")
    notebook = NotebookClient(new_notebook(cells=list(map(new_code_cell, cells)))).execute()
    players, screens = (int(c.outputs[-1].data["text/plain"]) for c in notebook.cells[-2:])
    assert players <= 3 and screens == 1  # IPython's _, __ and ___ hold three.


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: show.words(["X" * 201]), "views take up to 200x200"),
        (lambda: show.bfs([[0]] * 201), "views take up to 200x200"),
        (lambda: show.replay(len, ["X"] * 201), "views take up to 200x200"),
        (lambda: show.words(HEIGHTS), "other day"),
        (lambda: show.waves([[0, 10]]), "single letter or digit"),
        (lambda: show.scan([]), "at least one cell"),
        (lambda: show.bfs(HEIGHTS, (-1, 0)), "off this 5x7 map"),
        (lambda: show.bfs(HEIGHTS, (0, 0)), "not a trailhead"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(GridError, match=message):
        call()


def test_users_text_stays_text():
    player = show.words(LETTERS, "<img src=x>$\\frac$")
    assert "<img" not in player.animation().lower()
    assert player.figure().render("png")


@pytest.mark.parametrize("case", cases("files"), ids=lambda case: f"{case['day']} {case['name']}")
def test_uploads(case, tmp_path):
    (tmp_path / "first.txt").write_text(".")
    mine = show.own_input(DAYS[case["day"]], tmp_path / "first.txt")
    mine.upload("<mine>.txt", case["text"].encode(case["encoding"]))
    assert "&lt;mine&gt;.txt" in mine.html and "first.txt" not in mine.html
    if "answers" in case:
        assert "Part 1: {}. Part 2: {}.".format(*case["answers"]) in mine.html
    else:
        assert "line" not in case or f"line {case['line']}" in mine.html
        with pytest.raises(GridError, match="could not be read"):
            show.scan(mine.grid)


def test_an_input_too_large_to_draw_still_gets_its_answers(tmp_path):
    (tmp_path / "wide.txt").write_text("XMAS" * 60)
    mine = show.own_input(day04, tmp_path / "wide.txt")
    assert "Part 1: 60." in mine.html and "200x200" in mine.html


def test_charts_plot_the_solvers_numbers():
    bars = show.charts.matches_per_direction(LETTERS).axes[0].patches
    assert [bar.get_height() for bar in bars] == [1, 1, 1, 1, 0, 1, 0, 0]
    dots = show.charts.score_against_rating(HEIGHTS).axes[0].collections[0].get_offsets()
    assert sorted(dots.tolist()) == [[1, 1], [2, 2], [2, 4]]
    [line] = show.charts.queue_length(show.bfs([[1, 0, 1]])).axes[0].lines
    assert line.get_xydata().tolist() == [[0, 1], [1, 2], [2, 1], [3, 0]]


@pytest.mark.parametrize("direction", day04.DIRECTIONS)
def test_a_sliding_mask_marks_only_cells_with_its_letter_that_far_away(direction):
    at = {(r, c): letter for r, row in enumerate(LETTERS) for c, letter in enumerate(row)}
    slides = [step for step in show.masks(LETTERS, direction).steps if step.letter]
    for step, k in zip(slides, [0, 1, 0, 1, 2, 0, 1, 2, 3], strict=True):
        ahead = {(r, c): at.get((r + k * direction[0], c + k * direction[1])) for r, c in at}
        assert step.mask == [cell for cell in at if ahead[cell] == step.letter]


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: show.bfs(HEIGHTS, 2, 2), "start=."),
        (lambda: show.scan(LETTERS, True), "quiz=True"),
        (lambda: show.compare(HEIGHTS, HEIGHTS), "two players"),
        (lambda: show.charts.queue_length(show.waves(HEIGHTS)), "players of searches"),
        (lambda: day04.part1(show.own_input(day04, DATA / "day04-small.txt")), "mine.grid"),
    ],
)
def test_a_slip_in_a_call_names_its_mend(call, message):
    with pytest.raises((TypeError, GridError), match=message):
        call()


@pytest.mark.parametrize("depth_first", [False, True])
@pytest.mark.parametrize("memory, summits, cuts", [(True, 3, 3), (False, 5, 0)])
def test_a_tree_has_a_node_for_each_place_taken(memory, summits, cuts, depth_first):
    player = show.tree(BROAD, memory=memory, depth_first=depth_first)
    assert player.steps == (show.dfs if depth_first else show.bfs)(BROAD, memory=memory).steps
    marks, taken = marks_at(player.timelines[1], -1), player.steps[1:-1]
    kinds = Counter(mark.kind for mark in marks)
    assert (kinds["centre"], kinds["cut"], player.result) == (summits, cuts, summits)
    names = {mark.cell: mark.label for mark in marks if mark.kind == "name"}
    assert len(names) == len(taken) == kinds["branch"] + 1
    for branch in (mark for mark in marks if mark.kind == "branch"):
        parent, child = (tuple(map(int, names[end].split(","))) for end in (branch.cell, branch.to))
        assert child in day10.uphill_neighbors(BROAD, parent)
        assert branch.to[0] == day10.height_at(BROAD, child)


def test_a_tree_calls_a_node_a_copy_only_from_its_second_visit():
    player = show.tree(BROAD, memory=False)
    places = [step.current for step in player.steps]
    for number, place in list(enumerate(places))[1:-1]:
        is_called_a_copy = "is a copy" in player.timelines[1].sentences[number]
        assert is_called_a_copy == (place in places[:number])


def test_a_wide_tree_counts_the_nodes_that_it_does_not_draw():
    player = show.tree(day10.load(DATA / "day10-diamond.txt"), memory=False)
    marks = marks_at(player.timelines[1], -1)
    drawn = sum(mark.kind == "name" for mark in marks)
    assert drawn + sum(int(m.label) for m in marks if m.kind == "more") == len(player) - 2
    assert drawn < 110


def test_a_maze_shows_distances_and_plays_a_learners_search():
    def mine(walls):
        return maze.depth_first(walls)

    numbers = {m.cell: int(m.label) for m in marks_at(show.maze(WALLS).timelines[0], -1) if m.label}
    assert len(numbers) > 40 and numbers.items() <= distance_map(WALLS).items()
    player = show.maze("S.G\n...", mine)
    player.click((0, 1))
    assert "path of 4 moves" in repr(player) and len(marks_of(player, "trail")) == 4


def own_distances(walls):
    distance = {maze.locate(walls, "S"): 0}
    queue = list(distance)
    for place in queue:
        for neighbor in maze.open_neighbors(walls, place):
            if neighbor not in distance:
                distance[neighbor] = distance[place] + 1
                queue.append(neighbor)
    return distance


def test_a_learners_distances_are_shaded_as_ours_are():
    walls = ["S.#.", "....", ".#.G"]
    ours = show.maze(walls)
    shades = from_image(ours, len(ours) - 1).pixels
    replayed = show.maze(walls, own_distances)
    assert (from_image(replayed, len(replayed) - 1).pixels[1:-1, 1:-1] == shades).all()
    assert (from_image(show.grid(walls, own_distances(walls)), 0).pixels == shades).all()


def test_a_learners_search_of_a_large_maze_says_that_steps_are_left_out():
    player = show.maze(maze.load(DATA / "maze-large.txt"), own_distances)
    assert "too long to show in full" in repr(player)
    assert len(marks_of(player, "visited")) == len(player.result)
    names = [[shelf[step].name for shelf in player.timelines[0].shelves] for step in (20, -1)]
    assert all(names[0]) and not any(names[1])


def test_a_number_on_a_wall_does_not_hide_it():
    assert from_image(show.grid([".#.", "..."], {(0, 0): 0, (0, 1): 1}), 0).flooded == {(0, 0)}


def test_the_numbers_stay_while_a_learner_walks_back():
    def walk_back(walls):
        distance = own_distances(walls)
        path = [maze.locate(walls, "G")]
        while distance[path[0]]:
            path.insert(0, min(maze.open_neighbors(walls, path[0]), key=distance.get))
        return path

    player = show.maze(["S.#.", "....", ".#.G"], walk_back)
    for step in range(len(player) - 12, len(player)):
        assert len(marks_of(player, "number", step)) == 8


def test_a_stroke_builds_or_clears_as_its_first_cell_asks():
    player = show.maze(["S.#..", "....G"])
    player.drag([(0, 1), (0, 2)])
    player.drag([(0, 3), (1, 4), (2, 4), (0, 0)], begins=False)
    assert player.grid == ["S###.", "....G"]
    player.drag([(0, 2), (1, 2), (0, 3)])
    assert player.grid == ["S#...", "....G"] and player.step == len(player) - 1


def test_the_start_and_the_goal_are_dragged_over_floor_alone(tmp_path):
    player = show.maze(["S.#..", "....G"]).keep(tmp_path / "mine.txt")
    player.drag([(0, 0), (0, 1), (0, 2)])
    assert player.grid == [".S#..", "....G"]
    player.drag([(0, 3), (1, 4), (-1, 4)], begins=False)
    assert maze.load(tmp_path / "mine.txt") == ["..#S.", "....G"]
    player.drag([(1, 4), (1, 0)])
    assert player.grid == ["..#S.", "G...."] and len(player.result) - 1 == 4
