import subprocess
import sys
from pathlib import Path

import pytest

from aoclib import show
from tests.support import DATA, HEIGHTS, ROOT


def test_solve(run):
    assert run("solve", "04", DATA / "day04-small.txt") == (0, "Part 1: 5\nPart 2: 2\n", "")
    assert run("solve", 10, DATA / "day10-small.txt") == (0, "Part 1: 5\nPart 2: 7\n", "")


@pytest.mark.parametrize(
    "words, message",
    [
        (["solve", 4, "missing.txt"], "looked for"),
        (["solve", 4, DATA / "day10-small.txt"], "day10-small.txt: this looks like the other day"),
        (["export", 4, DATA / "day04-small.txt", "-o", "x.doc"], "must end in"),
        (["export", 4, DATA / "day04-small.txt", "-o", "no/x.html"], "no folder"),
        (["worksheet", 4, "--students", 501, "-o", "x.pdf"], "from 1 to 500"),
    ],
)
def test_errors_are_one_line_and_write_nothing(run, tmp_path, words, message):
    status, out, err = run(*words)
    assert (status, out, err.count("\n")) == (1, "", 1) and message in err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "words, existing",
    [
        (["export", 10, DATA / "day10-small.txt", "-o", "x.html"], "x.html"),
        (["worksheet", 4, "--students", 1, "-o", "x.pdf"], "x.pdf"),
        (["worksheet", 4, "--students", 1, "-o", "x.pdf"], "x-key.pdf"),
    ],
)
def test_a_file_is_replaced_only_with_force(run, tmp_path, words, existing):
    (tmp_path / existing).write_text("mine")
    assert run(*words)[0] == 1
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]
    assert run(*words, "--force")[0] == 0
    assert (tmp_path / existing).read_bytes() != b"mine"


@pytest.mark.parametrize(
    "day, options",
    [(4, []), (4, ["--quiz"]), (10, []), (10, ["--quiz"]), (10, ["--compare", "stack"])],
)
def test_a_small_page_stays_small(run, tmp_path, day, options):
    assert run("export", day, DATA / f"day{day:02}-small.txt", "-o", "x.html", *options)[0] == 0
    assert 10_000 < (tmp_path / "x.html").stat().st_size < 500_000


@pytest.mark.sampled
@pytest.mark.parametrize("kind, start", [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_a_still_is_of_the_current_step(tmp_path, kind, start):
    player = show.bfs(HEIGHTS)
    player.step = 6
    file = player.save(tmp_path / f"x.{kind}")
    assert file.read_bytes().startswith(start)
    if kind == "png":
        assert file.read_bytes() == player.figure(6).render("png") != player.figure(0).render("png")
    with pytest.raises(FileExistsError):
        player.save(file)


def with_little_room(folder, *words):
    """Run the command where no file can grow past 5 kB."""
    resource = pytest.importorskip("resource")
    return subprocess.run(
        [sys.executable, "-B", "-m", "aoclib", *map(str, words)],
        cwd=folder,
        env={"PYTHONPATH": str(ROOT), "HOME": str(Path.home())},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
        capture_output=True,
        text=True,
    )


def test_a_copy_that_runs_out_of_room_leaves_no_part_of_a_file(run, tmp_path):
    failed = with_little_room(tmp_path, "copy", "x")
    assert failed.returncode == 1 and "00_start.ipynb could not be written" in failed.stderr
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == [
        ".aoclib-editions.json"
    ]
    assert "Kept" not in run("copy", "x")[1]


@pytest.mark.sampled
@pytest.mark.parametrize(
    "words, name",
    [
        (["export", 10, DATA / "day10-small.txt"], "x.html"),
        (["worksheet", 4, "--students", 1], "x.pdf"),
    ],
)
def test_a_replacement_that_runs_out_of_room_keeps_the_old_file(tmp_path, words, name):
    (tmp_path / name).write_text("mine")
    failed = with_little_room(tmp_path, *words, "-o", name, "--force")
    assert failed.returncode == 1 and f"{name} could not be written" in failed.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("old_sheets", [["x.pdf"], []])
def test_sheets_are_not_written_without_their_key(run, tmp_path, monkeypatch, old_sheets):
    def replace_all_but_the_key(draft, file):
        if file.name == "x-key.pdf":
            raise PermissionError(13, "It is open in another program")
        return replace(draft, file)

    old = dict.fromkeys([*old_sheets, "x-key.pdf"], b"last term's")
    for name, data in old.items():
        (tmp_path / name).write_bytes(data)
    replace = Path.replace
    monkeypatch.setattr(Path, "replace", replace_all_but_the_key)
    status, _, errors = run("worksheet", 4, "--students", 1, "-o", "x.pdf", "--force")
    assert status == 1 and "x-key.pdf could not be written" in errors
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == old


@pytest.mark.parametrize("day, text, lacking", [(4, "MAS\nSAM", "each X"), (10, "12", "trailhead")])
def test_a_quiz_with_no_question_is_refused_with_the_reason(run, tmp_path, day, text, lacking):
    (tmp_path / "grid.txt").write_text(text)
    status, _, errors = run("export", day, "grid.txt", "--quiz", "-o", "x.html")
    assert status == 1 and lacking in errors and not (tmp_path / "x.html").exists()
