"""What is drawn, in the player and in the still, against what was recorded."""

import re
from functools import partial
from itertools import pairwise

import pytest

from aoclib import day04, day10, maze, show
from tests.pictures import from_image, from_still, from_svg, saved_texts, slots_of, text_in
from tests.support import DATA, HEIGHTS, LETTERS

WALLS = maze.load(DATA / "maze.txt")
BIG_LETTERS = day04.load(DATA / "day04-full.txt")
CAPSULE = "(blue|red|green|purple)-tint"


@pytest.fixture(params=[from_svg, from_still, from_image], ids=["svg", "still", "saved"])
def look(request):
    return request.param


def letters_of(grid):
    return {(r, c): str(cell) for r, row in enumerate(grid) for c, cell in enumerate(row)}


def ends(row, col, d_row, d_col, length=4):
    return frozenset([(row, col), (row + (length - 1) * d_row, col + (length - 1) * d_col)])


def links(cells):
    return set(map(frozenset, pairwise(cells)))


@pytest.mark.parametrize("word", ["XMAS", "SAM"])
def test_a_capsule_runs_from_a_words_first_letter_to_its_last(look, word):
    player = show.words(LETTERS, word)
    assert player.steps[0].matches == tuple(day04.find_words(LETTERS, word))
    for number, step in enumerate(player.steps):
        picture = look(player, number)
        assert picture.letters == letters_of(LETTERS)
        assert picture.spans(CAPSULE) == {ends(*match, len(word)) for match in step.matches}
        assert picture.cells(r"\w+-ring") == {match[:2] for match in step.matches}


def test_a_window_shows_the_right_part_of_a_large_grid(look):
    player = show.words(BIG_LETTERS)
    for number in 1, 1200, len(player) - 1:
        picture, [match] = look(player, number), player.steps[number].matches
        assert len(picture.letters) > 100
        assert picture.letters.items() <= letters_of(BIG_LETTERS).items()
        assert picture.spans(CAPSULE) == {ends(*match)}
        assert ends(*match) <= picture.letters.keys()


def test_each_ray_is_drawn_as_it_ended(look):
    player = show.scan(LETTERS)
    rays = list(enumerate(player.steps))[1:-1]
    for number, ray in rays[:9] + rays[48:56] + rays[-3:]:
        picture, span = look(player, number), {frozenset([ray.current, ray.end])}
        assert picture.cells("current") == {ray.current}
        assert picture.spans("green-tint") == (span if ray.outcome == "match" else set())
        assert picture.spans("red-dashes") == (span if ray.outcome == "mismatch" else set())
        assert picture.cells("red") == set(ray.read[-1:] if ray.outcome == "mismatch" else ())
        assert bool(picture.drawn("muted-dashes")) == (ray.outcome == "off")


def test_each_diagonal_of_a_cross_is_drawn_by_what_it_spells(look):
    player = show.crosses(LETTERS)
    for number, cross in enumerate(player.steps[:-1]):
        picture, (row, col) = look(player, number), cross.current
        assert picture.cells("current") == {cross.current}
        diagonals = [ends(row - 1, col - side, 1, side, 3) for side in (1, -1) if cross.diagonals]
        bad = {d for d in diagonals if {LETTERS[r][c] for r, c in d} != {"M", "S"}}
        assert picture.spans("red-dashes") == bad
        assert set(diagonals) - bad <= picture.spans("green-tint")
    assert look(player, len(player) - 1).cells("green-tint") == set(day04.find_crosses(LETTERS))


@pytest.mark.parametrize(
    "view",
    [show.bfs, partial(show.bfs, memory=False), show.dfs],
    ids=["bfs", "no memory", "dfs"],
)
def test_a_search_marks_its_frontier_its_trail_and_what_it_has_done(look, view):
    player, taken = view(HEIGHTS), set()
    for number, step in enumerate(player.steps):
        picture, now = look(player, number), {step.current} - {None}
        taken |= now
        assert picture.letters == letters_of(HEIGHTS)
        assert picture.cells("blue-ring") == set(step.waiting)
        assert picture.cells("purple-dashes" if step.skipped else "current") == now
        assert picture.cells("blue-wash") == taken - now
        assert picture.cells("green-tint") == {c for c in taken if day10.height_at(HEIGHTS, c) == 9}
        assert picture.spans("trail") == links(step.trail)
        assert picture.badges == {cell: f"×{n}" for cell, n in step.waiting.items() if n > 1}


def test_a_maze_shows_its_walls_and_ends_on_its_path(look):
    player = show.maze(WALLS)
    for number in 0, 9, len(player) - 1:
        picture = look(player, number)
        assert picture.cells("wall") == {c for c, s in letters_of(WALLS).items() if s == "#"}
        assert picture.cells("blue-ring") == set(player.steps[number].waiting)
    assert picture.spans("trail") == links(maze.breadth_first(WALLS))


def test_a_wave_carries_its_counts(look):
    player = show.waves(HEIGHTS)
    for height, wave in enumerate(player.steps):
        picture = look(player, height)
        assert picture.badges == {cell: str(n) for cell, n in wave.trails.items()}
        assert picture.cells("green-tint" if height == 9 else "blue-ring") == set(wave.trails)


def test_masks_narrow_down_to_the_words(look):
    player = show.masks(LETTERS, (1, 0))
    for number, step in enumerate(player.steps[:-1]):
        picture = look(player, number)
        assert picture.cells("blue-ring") == set(step.starts)
        assert picture.badges == dict.fromkeys(step.mask, step.letter)
    assert look(player, len(player) - 1).spans(CAPSULE) == {ends(0, 0, 1, 0)}


def test_a_replay_marks_the_cell_read_and_the_cell_asked_for(look):
    player = show.replay(lambda grid: [grid[r][c] for r, c in [(1, 3), (4, -1)]], LETTERS)
    first, wrapped = look(player, 0), look(player, 1)
    assert (first.cells("current"), first.cells("red-dashes")) == ({(1, 3)}, set())
    assert (wrapped.cells("current"), wrapped.cells("red-dashes")) == ({(4, 7)}, {(4, -1)})


def test_the_panel_tells_each_steps_queue_and_sentence():
    player = show.bfs(HEIGHTS, memory=False)
    for number, step in enumerate(player.steps):
        slots = slots_of(player, number)
        queue = " ".join(f"{row},{col}" for row, col in step.front) or "empty"
        assert text_in(slots["sentence"]) == step.sentence
        assert re.fullmatch(f"queue (front )?{queue}", text_in(slots["shelf aoc-main"]))
        written = " ".join(text.get_text() for text in player.figure(number).axes[0].texts)
        assert step.sentence in written.replace("\xa0", " ")


@pytest.mark.parametrize(
    "player",
    [show.bfs(HEIGHTS), show.scan(LETTERS, quiz=True), show.tree(HEIGHTS), show.words(BIG_LETTERS)],
    ids=["bfs", "quiz", "tree", "large"],
)
def test_a_saved_picture_says_all_that_a_still_does(player):
    written = [text.get_text() for text in player.figure(player.poster).axes[0].texts]
    assert saved_texts(player) == written and len(written) > 3


def test_a_saved_picture_follows_the_player_and_survives_any_text():
    player = show.words(LETTERS)
    assert "Where is XMAS?" in saved_texts(player)
    player.controls["word"].value = "<a>&\x1b"
    assert "Where is <A>&\ufffd?" in saved_texts(player)


def test_a_saved_page_opens_with_whole_sentences(tmp_path):
    page = show.bfs(HEIGHTS).save(tmp_path / "bfs.html").read_text("utf-8")
    assert "at the top left. Step with the buttons" in page
