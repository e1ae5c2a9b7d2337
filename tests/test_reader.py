import pytest

from aoclib import GridError, day04, day10, grid
from tests.support import DAYS, answers, cases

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
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_harmless_variations(text, encoding):
    assert day04.parse(grid.decode(text.encode(encoding))) == ["XM", "AS"]


def test_letters_of_other_languages_stay_one_to_a_cell():
    assert day04.parse("e\u0301te\u0301\nßaß") == ["ÉTÉ", "ßAß"]
    assert day04.parse(grid.decode("été\nçaß".encode("cp1252"))) == ["ÉTÉ", "ÇAß"]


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
    ],
    ids=range(10),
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
