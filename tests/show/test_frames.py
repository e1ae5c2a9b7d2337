"""Someone's own pictures, from `show.frames`."""

import itertools
from random import Random

import numpy as np
import pytest

from aoclib import GridError, show
from aoclib.show.views import frames as own_frames
from tests.show.pictures import from_image, from_still, marks_of, saved_texts

GARDEN = ["aabb", "acbb", "ccca"]
CELLS = list(np.ndindex(3, 4))


def garden():
    frames = [
        (f"Up to `{last}`", {(r, c): GARDEN[r][c] for r, c in CELLS if GARDEN[r][c] <= last})
        for last in "abc"
    ]
    return show.frames(GARDEN, frames, title="A garden")


def outline_of(groups):
    """The middle of each side that has different groups on its two sides."""
    return {
        (row + d_row / 2, col + d_col / 2)
        for (row, col), group in groups.items()
        for d_row, d_col in [(0, 1), (1, 0), (0, -1), (-1, 0)]
        if groups.get((row + d_row, col + d_col), "none") != group
    }


@pytest.mark.parametrize("seed", range(10))
def test_each_frame_has_its_groups_and_their_outlines_and_nothing_else(seed):
    rng, names = Random(seed), [0, None, "a", (1, 2), 7]
    frames = [
        (f"Frame {n}", {cell: rng.choice(names) for cell in rng.sample(CELLS, rng.randint(0, 12))})
        for n in range(6)
    ]
    player, colours = show.frames(GARDEN, frames), set()
    for step, (caption, groups) in enumerate(frames):
        drawn = marks_of(player, "group", step)
        assert (
            sorted(mark.cell for mark in drawn) == sorted(groups) and player.steps[step] == caption
        )
        colours |= {(groups[mark.cell], mark.colour) for mark in drawn}
        sides = [tuple(np.add(m.cell, m.to) / 2) for m in marks_of(player, "border", step)]
        assert sorted(sides) == sorted(outline_of(groups))
    assert len(colours) == len(dict(colours)) == len(set(dict(colours).values()))


@pytest.mark.parametrize("look", [from_still, from_image])
def test_a_still_colours_the_groups(look):
    pixels = look(garden(), 2).pixels
    for a, b in itertools.combinations(CELLS, 2):
        assert (pixels[a] == pixels[b]).all() == (GARDEN[a[0]][a[1]] == GARDEN[b[0]][b[1]])


def test_when_colours_run_out_groups_that_touch_still_differ():
    player = show.frames(["." * 8] * 8, [("", {cell: cell for cell in np.ndindex(8, 8)})])
    colour = {mark.cell: mark.colour for mark in marks_of(player, "group")}
    for row, col in np.ndindex(7, 7):
        assert colour[row, col] not in (colour[row + 1, col], colour[row, col + 1])
    assert not player.timelines[0].legend


def test_a_generator_may_go_on_changing_one_dict():
    def filling():
        groups = {}
        for cell in CELLS:
            groups[cell] = "filled"
            yield str(cell), groups

    player = show.frames(GARDEN, filling())
    assert [len(marks_of(player, "group", step)) for step in range(12)] == list(range(1, 13))


def test_letters_that_are_too_small_to_write_are_told_apart_by_tints():
    pixels = from_image(show.grid(["a" * 40 + "b" * 40 + "." * 40] * 60), 0).pixels
    assert len({tuple(pixels[30, col]) for col in range(120)}) == 3


def test_titles_and_the_legend_are_drawn_and_stay_text(tmp_path):
    assert {"A garden", "a", "b", "c", "Up to c"} <= set(saved_texts(garden()))
    assert "Mine" in saved_texts(show.grid(GARDEN, title="Mine"))
    assert repr(show.grid(GARDEN)).startswith("3 rows, 4 columns")
    player = show.frames(GARDEN, [("<i>{x}", {(0, 0): "<u>"})], title="</script><b>")
    for name, shown in ("a", player), ("b", show.slides(show.Slide("Regions", player))):
        page = shown.save(tmp_path / f"{name}.html").read_text("utf-8")
        assert "&lt;i&gt;{x}" in page and "&lt;u&gt;" in page and page.count("</script>") == 1
    assert player.save(tmp_path / "c.gif").stat().st_size > 1000


@pytest.mark.parametrize(
    "frames, message",
    [
        ([], "no frames"),
        ({"caption": {}}, "frames must be a list"),
        ([{(0, 0): 1}], "frame 0 is .* a caption and a dict"),
        ([("a", {}), ("b", {(0, 0)})], "frame 1 is"),
        ([({(0, 0): 1}, "a")], "frame 0 is"),
        ([("a", {(3, 0): 1})], r"frame 0 holds \(3, 0\), which is off this 3x4 grid"),
        ([("a", {"north": [(0, 0)]})], r"not a \(row, col\) pair"),
        ([("a", {(0, 0): [1]})], "use a name or a number"),
        ([("a", {(0, 0): 1})] * 2, "the very same dict"),
        (itertools.repeat(("a", {})), "there may be 50 frames"),
    ],
)
def test_wrong_frames_say_how_to_mend_them(frames, message, monkeypatch):
    monkeypatch.setattr(own_frames, "FRAME_LIMIT", 50)
    with pytest.raises((TypeError, GridError), match=message):
        show.frames(GARDEN, frames)


@pytest.mark.parametrize("limit", ["CELL_LIMIT", "CHANGE_LIMIT"])
def test_frames_that_hold_too_much_are_refused(limit, monkeypatch):
    monkeypatch.setattr(own_frames, limit, 100)
    with pytest.raises(GridError, match="100 .* keep only some"):
        show.frames(GARDEN, (("", dict.fromkeys(CELLS, n)) for n in itertools.count()))
