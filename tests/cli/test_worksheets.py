"""What the sheets and their key really print."""

import re

import pytest
from pypdf import PdfReader

from aoclib import cli, day04, day10
from aoclib.common.puzzles import PUZZLES
from aoclib.worksheets import pdf
from aoclib.worksheets.sheets import worksheets
from tests.show.pictures import from_figure, letters_of


def printed(folder, day, students=2, seed=1):
    """The text of each page of the sheets, and of the key."""
    options = ["--students", str(students), "--seed", str(seed), "-o", str(folder / "x.pdf")]
    assert cli.main(["worksheet", str(day), *options, "--force"]) == 0
    return [
        [squeezed(page.extract_text()) for page in PdfReader(folder / name).pages]
        for name in ("x.pdf", "x-key.pdf")
    ]


def squeezed(text):
    return re.sub(r"\s", "", text)


@pytest.mark.parametrize("day", [4, 10])
def test_a_sheet_prints_one_worked_row_and_only_the_key_has_the_rest(tmp_path, day):
    pages, keys = printed(tmp_path, day)
    for sheet, page, key in zip(worksheets(PUZZLES[day], 2, 1), pages, keys, strict=True):
        rows = [squeezed("".join(row)) for row in sheet.rows]
        assert "".join(rows) in key and "Answerkey" in key
        assert [row for row in rows if row in page] == rows[:1] and "Answerkey" not in page
        assert all(squeezed(paragraph) in page for paragraph in [sheet.rules, *sheet.task])
        for question, answer in sheet.questions:
            assert squeezed(question + answer) in key and squeezed(question + "_") in page


@pytest.mark.sampled
@pytest.mark.parametrize("day", [4, 10])
def test_the_same_seed_gives_the_same_sheets(tmp_path, day):
    files = []
    for seed in 1, 1, 2:
        printed(tmp_path, day, 1, seed)
        files.append((tmp_path / "x.pdf").read_bytes())
    assert files[0] == files[1] != files[2]


def test_sheets_differ_and_their_tables_add_up_to_the_solvers_answers():
    words, trails = (list(worksheets(PUZZLES[day], 12, 1)) for day in (4, 10))
    assert len({str(sheet.grid) for sheet in words + trails}) == 24
    for sheet in words:
        assert sum(row.count("✓") for row in sheet.rows) == day04.part1(sheet.grid) >= 4
    for sheet in trails:
        assert sheet.rows[-1][-2:] == ["-", str(day10.part1(sheet.grid))]
        assert any("yes" in row for row in sheet.rows) and len(sheet.rows) < sheet.table_length


def test_each_row_of_a_trail_key_is_what_following_the_task_by_hand_gives():
    def written(places):
        return "  ".join(f"{row},{col}" for row, col in places) or "-"

    for sheet in worksheets(PUZZLES[10], 6, 1):
        queue, taken, found = day10.trailheads(sheet.grid), [], 0
        for row in sheet.rows:
            place = queue.pop(0)
            height, is_repeat = day10.height_at(sheet.grid, place), place in taken
            joining = [] if is_repeat else day10.uphill_neighbors(sheet.grid, place)
            found += height == 9 and not is_repeat
            taken.append(place)
            queue += joining
            answer = "yes" if is_repeat else "no"
            wanted = written([place]), height, answer, written(joining), written(queue), found
            assert row == list(map(str, wanted))
        assert queue == []
        score, rating = (answer for _, answer in sheet.questions)
        assert (score, rating) == (str(found), str(day10.part2(sheet.grid)))


def test_each_entry_of_a_word_key_is_what_following_the_task_by_hand_gives():
    def entry(letters, row, col, heading):
        d_row = ("down" in heading) - ("up" in heading)
        d_col = ("right" in heading) - ("left" in heading)
        read = [letters.get((row + k * d_row, col + k * d_col)) for k in range(4)]
        wrong = [str(k + 1) for k in range(4) if read[k] != "XMAS"[k]]
        return "off" if None in read else [*wrong, "✓"][0]

    for sheet in worksheets(PUZZLES[4], 6, 1):
        letters = letters_of(sheet.grid)
        assert sheet.rows == [
            [f"{row},{col}", *(entry(letters, row, col, name) for name, _ in sheet.columns[1:])]
            for (row, col), letter in letters.items()
            if letter == "X"
        ]
        words, crosses = (answer for _, answer in sheet.questions)
        assert words == str(day04.part1(sheet.grid))
        assert crosses.split() == [f"{row},{col}" for row, col in day04.find_crosses(sheet.grid)]


@pytest.mark.parametrize("day", [4, 10])
def test_the_grid_that_is_printed_is_the_one_that_the_key_was_worked_on(day):
    [sheet] = worksheets(PUZZLES[day], 1, 1)
    assert from_figure(pdf.page(sheet, "", answers=False)).letters == letters_of(sheet.grid)
