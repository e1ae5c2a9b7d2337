from random import Random

import numpy as np
import pytest

from aoclib import GridError, day04, day10, fast, grid, maze, show
from aoclib.common import files
from tests.support import DATA, DAYS, HEIGHTS, LETTERS, answers, cases

WORDING = {
    "there is no grid in it": "no grid",
    "the first line is the odd one out": "the first line is shorter",
    "the last row is shorter than the others": "the last row is shorter",
    "this is a sentence, not a grid": "sentence",
    "it looks like the other day's grid": "other day",
    "a character that is no height, in column 2": "column 2: 'O' is not a height",
    "a character that is no height": "is not a height",
}


@pytest.mark.parametrize("case", cases("files"), ids=lambda case: f"{case['day']} {case['name']}")
def test_files_as_people_save_them(case, tmp_path):
    day, path = DAYS[case["day"]], tmp_path / "mine.txt"
    path.write_bytes(case["text"].encode(case["encoding"]))
    if "answers" in case:
        assert list(answers(day, day.load(path))) == case["answers"]
        return
    with pytest.raises(GridError, match=WORDING[case["cause"]]) as caught:
        day.load(path)
    assert "mine.txt" in str(caught.value)
    assert caught.value.line == case.get("line")


@pytest.mark.parametrize(
    "text",
    [
        "XM\rAS",
        "\ufeffXM\nAS",
        "X\tM\nA\tS",
        "X, M\nA, S",
        '"X","M"\n"A","S"',
        ",,\n,X,M,,\n,A,S,,\n,,",
        "X\xa0M\nA\xa0S",
        "X M\n\tA S",
        "```\nXM\nAS\n```",
        "\n```text\r\nXM\r\nAS\r\n```\r\n",
        "~~~\nXM\nAS",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_harmless_variations(text, encoding):
    assert day04.parse(files.decode(text.encode(encoding))) == ["XM", "AS"]


def test_letters_of_other_languages_stay_one_to_a_cell():
    assert day04.parse("e\u0301te\u0301\nßaß") == ["ÉTÉ", "ßAß"]
    assert day04.parse(files.decode("été\nçaß".encode("cp1252"))) == ["ÉTÉ", "ÇAß"]


@pytest.mark.parametrize(
    "text, message",
    [
        ("10 11\n12 13", "line 1, column 1: '10' is not one cell"),
        ("1,,2\n3,,4", "line 1, column 3: a cell is empty"),
        ("1,2,\n,3,4", "line 2, column 1: the row starts with an empty cell"),
        ("1\t2\t\n\t3\t4", "line 2, column 1: the row starts with an empty cell"),
        ("12\n345\n67", "line 2: this row is longer"),
        ("  1 2\n  3 x", "line 2, column 5: 'x' is not a height"),
        ("1²", "column 2: '²' is not a height"),
        ("1 " * 60_000, "120,000 characters; solvers take up to 2000x2000"),
        ("1" * 2001, "up to 2000x2000"),
        ("1\n" * 2001, "up to 2000x2000"),
        ("```\n" + "1\n" * 2001 + "```", "up to 2000x2000"),
        ("```\n12\n\n3x\n```", "line 4, column 2"),
        ("<!DOCTYPE html>\n<pre>12\n34</pre>", "this is a web page"),
        ("{\\rtf1\\ansi\n12\\\n34}", "rich text"),
    ],
    ids=range(14),
)
def test_ambiguous_or_oversized_text_is_refused(text, message):
    with pytest.raises(GridError, match=message):
        day10.parse(text)


def test_the_largest_grid_is_accepted():
    assert len(day04.parse(("x" * 2000 + "\r\n") * 2000)) == 2000


def test_unreadable_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(GridError) as caught:
        day04.load("nothing.txt")
    assert str(tmp_path / "nothing.txt") in str(caught.value)
    with pytest.raises(GridError, match="folder"):
        day04.load(tmp_path)
    (tmp_path / "sheet.xlsx").write_bytes(b"PK\x03\x04\x00\x00" + bytes(range(256)))
    with pytest.raises(GridError, match="not plain text"):
        day04.load("sheet.xlsx")
    with (tmp_path / "huge.txt").open("wb") as huge:
        huge.truncate(grid.BYTE_LIMIT + 1)
    with pytest.raises(GridError, match="40 MB"):
        day04.load("huge.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_small_accented_files_are_read_as_they_were_written(encoding):
    rng = Random(encoding)
    texts = ["\n".join("".join(rng.choices("XMASÜÉÑÅÇ", k=3)) for _ in "rows") for _ in range(200)]
    for text in "ÜXB\nCMÜ\nÜAD\nÜSR", *texts:
        assert files.decode(text.encode(encoding)) == text


WHOLE_GRID = {
    day04: [day04.part1, day04.part2, day04.find_words, show.charts.matches_per_direction],
    day10: [day10.part1, day10.part2, day10.trailheads, show.charts.score_against_rating],
}


@pytest.mark.parametrize("day, good, other", [(day04, LETTERS, HEIGHTS), (day10, HEIGHTS, LETTERS)])
def test_whole_grid_functions_refuse_what_is_not_their_grid_and_name_the_mend(day, good, other):
    name, text = day.__name__[-5:], grid.as_text(good)
    misuses = [
        (text, f"{name}.parse"),
        (text.lower().split(), f"{name}.parse"),
        (text.splitlines(keepends=True), f"{name}.parse"),
        (text.split("\n"), "row 5 has length 0"),
        ([*good[:-1], good[-1][:-1]], "row 4 has length"),
        ([[int(row, 36)] for row in text.split()], "day"),
        ("input.txt", f"{name}.load"),
        (DATA / "maze.txt", f"{name}.load"),
        (other, f"for it, not {name}"),
        ([], "empty"),
        (None, "not a list of rows"),
        (dict(enumerate(good)), "not a list of rows"),
    ]
    for function in WHOLE_GRID[day]:
        for given, words in misuses:
            with pytest.raises(GridError, match=words):
                function(given)


def test_grids_of_other_types_still_get_their_answers():
    assert day04.part1([list(row) for row in LETTERS]) == day04.part1(tuple(LETTERS)) == 5
    assert day10.part2(np.array(HEIGHTS)) == day10.part2(tuple(map(tuple, HEIGHTS))) == 7


@pytest.mark.parametrize("search", [maze.breadth_first, maze.depth_first, maze.mark_on_leaving])
def test_a_maze_search_refuses_what_is_not_a_maze(search):
    for given, words in ("S.\n.G", "maze.parse"), (["S.", "G"], "length"), (["SG", "S."], "one S"):
        with pytest.raises(GridError, match=words):
            search(given)


@pytest.mark.parametrize("call", [day04.parse, day10.parse, fast.day04, show.words, show.bfs])
def test_a_file_name_is_not_taken_for_a_grid(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "input").write_text("XMAS")
    for name in "input.txt", "INPUT.TXT", "../data/input", "input", tmp_path / "input":
        with pytest.raises(GridError, match="file name.*load"):
            call(name)


def test_text_and_grids_in_the_wrong_place_and_a_path_from_the_wrong_folder(monkeypatch):
    with pytest.raises(GridError, match="use parse"):
        day04.load("XM\nAS")
    with pytest.raises(GridError, match="as_text"):
        fast.day04(LETTERS)
    monkeypatch.chdir(DATA.parent / "notebooks")
    with pytest.raises(GridError, match=r"did you mean \.\./data/maze.txt"):
        maze.load("data/maze.txt")


def test_what_text_means_does_not_depend_on_the_files_that_lie_about(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "XMAS").write_text("SAMX")
    assert day04.parse("XMAS") == ["XMAS"] and day04.load("XMAS") == ["SAMX"]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("width", [7, 10, 12])
def test_a_tables_numbering_is_not_taken_for_heights(separator, width):
    rows = [[7] * width] * 4
    header, numbered = list(range(width)), [[n, *row] for n, row in enumerate(rows)]
    tables = {"columns'": [[header, *rows], [["", *header], *numbered]], "rows'": [numbered]}
    for doubt, kinds in tables.items():
        for table in kinds:
            with pytest.raises(GridError, match=f"line 1.* the {doubt} numbers"):
                day10.parse("\n".join(separator.join(map(str, row)) for row in table))
    assert day10.parse("012\n177\n277") == [[0, 1, 2], [1, 7, 7], [2, 7, 7]]  # As it advises.
