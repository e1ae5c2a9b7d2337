"""What is drawn, in a saved image and in a still, against what was recorded."""

import io
from functools import partial
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from aoclib import day04, day10, maze, show
from tests.show.pictures import from_image, from_still, letters_of, saved_texts
from tests.support import DATA, HEIGHTS, LETTERS

WALLS = maze.load(DATA / "maze.txt")
BIG_LETTERS = day04.load(DATA / "day04-full.txt")


@pytest.fixture(params=[from_still, from_image], ids=["still", "saved"])
def look(request):
    return request.param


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
        assert picture.spans("word") == {ends(*match, len(word)) for match in step.matches}
        assert picture.cells("word") == {match[:2] for match in step.matches}


def test_letters_in_no_match_fade(look):
    player = show.words(["XMAS", "SAMS"], ask=True)
    assert not look(player, 0).texts["faded"]
    assert look(player, 1).texts["faded"].keys() == {(1, col) for col in range(4)}


def test_the_magnifier_shows_the_right_part_of_a_large_grid(look):
    player = show.words(BIG_LETTERS)
    for number in 1, 1200, len(player) - 1:
        picture, [match] = look(player, number, "magnifier"), player.steps[number].matches
        assert len(picture.letters) > 100
        assert picture.letters.items() <= letters_of(BIG_LETTERS).items()
        assert picture.spans("word") == {ends(*match)}
        assert ends(*match) <= picture.letters.keys()


def test_each_ray_is_drawn_as_it_ended(look):
    player = show.scan(LETTERS)
    rays = list(enumerate(player.steps))[1:-1]
    for number, ray in rays[:9] + rays[48:56] + rays[-3:]:
        picture, span = look(player, number), {frozenset([ray.current, ray.end])}
        assert picture.cells("current") == {ray.current}
        assert picture.spans("match") == (span if ray.outcome == "match" else set())
        assert picture.spans("mismatch") == (span if ray.outcome == "mismatch" else set())
        assert picture.cells("wrong") == set(ray.read[-1:] if ray.outcome == "mismatch" else ())
        assert bool(picture.outlines["leaves"]) == (ray.outcome == "off")


def test_each_diagonal_of_a_cross_is_drawn_by_what_it_spells(look):
    player = show.crosses(LETTERS)
    for number, cross in enumerate(player.steps[:-1]):
        picture, (row, col) = look(player, number), cross.current
        assert picture.cells("current") == {cross.current}
        diagonals = [ends(row - 1, col - side, 1, side, 3) for side in (1, -1) if cross.diagonals]
        bad = {d for d in diagonals if {LETTERS[r][c] for r, c in d} != {"M", "S"}}
        assert picture.spans("mismatch") == bad
        assert set(diagonals) - bad == picture.spans("match")
    assert look(player, len(player) - 1).cells("centre") == set(day04.find_crosses(LETTERS))


@pytest.mark.sampled
@pytest.mark.parametrize(
    "view",
    [show.bfs, partial(show.bfs, memory=False), show.dfs],
    ids=["bfs", "no memory", "dfs"],
)
def test_a_search_marks_its_frontier_its_trail_and_what_it_has_done(look, view):
    player, taken, counted, found = view(HEIGHTS), set(), set(), 0
    for number, step in enumerate(player.steps):
        picture, now = look(player, number), {step.current} - {None}
        taken |= now
        assert picture.letters == letters_of(HEIGHTS)
        assert picture.cells("waiting") == set(step.waiting)
        assert picture.cells("current") == now and picture.flooded == taken
        assert picture.cells("summit") == {c for c in taken if day10.height_at(HEIGHTS, c) == 9}
        if step.found > found:
            counted, found = counted | links(step.trail), step.found
        is_the_end = number == len(player) - 1
        assert picture.spans("trail") == (counted if is_the_end else links(step.trail))
        badges = {cell: f"×{n}" for cell, n in step.waiting.items() if n > 1}
        assert picture.texts["copies"] == badges | dict.fromkeys(
            now if step.skipped else (), "skip"
        )


def test_a_large_search_is_drawn_whole_and_darker_with_distance(look):
    field = ["." * 60] * 40
    player = show.search([(5, 5)], partial(maze.open_neighbors, field), field)
    picture, step = look(player, 900), player.steps[900]
    assert picture.flooded == set(list(player.result)[:900])
    assert picture.cells("waiting") == set(step.waiting) and not picture.texts["number"]
    assert picture.spans("trail") == links(step.trail)
    lightness = picture.pixels.sum(axis=2)
    assert lightness[5, 5] > lightness[5, 17] > lightness[5, 29]
    assert (picture.pixels[5, 20] == picture.pixels[20, 5]).all()
    numbers = look(player, 900, "magnifier").texts["number"]
    assert step.current in numbers
    assert all(int(number) == player.result[cell] for cell, number in numbers.items())


def test_higher_ground_is_darker(look):
    lightness = look(show.grid(["0123456789"] * 2), 0).pixels[0].sum(axis=1)
    assert (np.diff(lightness) < 0).all()


def test_a_maze_shows_its_walls_and_ends_on_its_path(look):
    player = show.maze(WALLS)
    for number in 0, 9, len(player) - 1:
        picture = look(player, number)
        assert picture.coloured(lambda red, *_: red < 90) == {
            c for c, s in letters_of(WALLS).items() if s == "#"
        }
        assert picture.cells("waiting") == set(player.steps[number].waiting)
    assert picture.spans("trail") == links(maze.breadth_first(WALLS))


def test_a_wave_carries_its_counts(look):
    player = show.waves(HEIGHTS)
    for height, wave in enumerate(player.steps):
        picture = look(player, height)
        assert picture.texts["count"] == {cell: str(n) for cell, n in wave.trails.items()}
        assert picture.cells("summit" if height == 9 else "waiting") == set(wave.trails)


def test_a_dead_end_fades_when_the_frontier_has_passed_it(look):
    player = show.waves(["2101234", "......5", "...9876"])
    stub = links([(0, 2), (0, 1), (0, 0)])
    assert stub <= look(player, 2).spans("stream") and not look(player, 2).outlines["dead-end"]
    assert not stub & look(player, 3).spans("stream") and look(player, 3).outlines["dead-end"]
    assert len(look(player, 9).spans("stream")) == 9


def test_masks_narrow_down_to_the_words(look):
    player = show.masks(LETTERS, (1, 0))
    for number, step in enumerate(player.steps[:-1]):
        picture = look(player, number)
        assert picture.cells("candidate") == set(step.starts)
        assert picture.texts["mask"] == dict.fromkeys(step.mask, step.letter)
    assert look(player, len(player) - 1).spans("word") == {ends(0, 0, 1, 0)}


def test_a_replay_marks_the_cell_read_and_the_cell_asked_for(look):
    player = show.replay(lambda grid: [grid[r][c] for r, c in [(1, 3), (4, -1)]], LETTERS)
    first, wrapped = look(player, 0), look(player, 1)
    assert (first.cells("current"), first.cells("off")) == ({(1, 3)}, set())
    assert (wrapped.cells("current"), wrapped.cells("off")) == ({(4, 7)}, {(4, -1)})


def test_a_still_tells_each_steps_queue_and_sentence():
    player = show.bfs(HEIGHTS, memory=False)
    for number, step in enumerate(player.steps):
        queue = " ".join(f"{row},{col}" for row, col in step.front)
        written = " ".join(text.get_text() for text in player.figure(number).axes[0].texts)
        assert step.sentence in written.replace("\xa0", " ")
        assert (f"queue front {queue} seen" if queue else "queue empty") in written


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


def test_a_page_for_embedding_has_no_rules(tmp_path):
    page = show.bfs(HEIGHTS).save(tmp_path / "bfs.html", rules=False).read_text("utf-8")
    assert "<h1>" not in page and "at the top left" not in page and "Breadth-first from" in page


@pytest.mark.slow
def test_a_gif_runs_from_the_first_step_to_the_last(tmp_path):
    player = show.bfs("0123")
    gif = Image.open(player.save(tmp_path / "bfs.gif"))
    assert gif.n_frames == len(player)
    stills = [Image.open(io.BytesIO(player.figure(k)._repr_png_())) for k in range(len(player))]
    for step in 0, len(player) - 1:
        gif.seek(step)
        frame = np.array(gif.convert("RGB"), int)
        gaps = [
            abs(frame - np.array(s.convert("RGB").crop((0, 0, *gif.size)))).sum() for s in stills
        ]
        assert np.argmin(gaps) == step


def test_odd_characters_spoil_no_file(tmp_path):
    player = show.search(["a\x07b"], lambda place: [])
    assert ElementTree.parse(player.save(tmp_path / "tree.svg")).getroot().tag.endswith("svg")
    assert show.charts.time_against_size([1, 2], {"$a_$": [1, 2]}).render("png")
