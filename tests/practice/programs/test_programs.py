"""`aoclib check`, on whole programs: how they get our grids, and what is said of them."""

import io
import json
import shutil
import signal
import sys

import pytest

from aoclib import check, cli
from aoclib.practice.programs import program, progress
from aoclib.practice.programs import project as projects
from tests.practice.solutions import COUNT
from tests.support import DATA, cases

pytestmark = pytest.mark.slow
FULL = (DATA / "day04-full.txt").read_text()
READ = "text = open('input.txt').read()\n"


@pytest.fixture
def checked(run, project):
    """Checks a Day 4 script, and gives the status and all that was said."""

    def check_it(source, *words, files=()):
        project({"mine.py": source, **dict(files)})
        status, output, errors = run("check", 4, *(words or ["mine.py"]))
        return status, output + errors

    return check_it


@pytest.mark.parametrize("case", cases("programs"), ids=lambda case: case["style"])
def test_a_script_with_no_input_is_accepted_and_its_bug_is_described(case, run, project, tmp_path):
    def with_and_without_its_bug(source, *options):
        for version in source, source.replace(*case["edit"]):
            project({**case["files"], case["main"]: version})
            yield run("check", case["day"], case["main"], *options)[:2]

    source, options = case["files"][case["main"]], []
    if doubt := case.get("in_doubt"):
        assert [status for status, _ in with_and_without_its_bug(source)] == doubt["statuses"]
        for edit in doubt["edits"]:
            source, options = source.replace(*edit), doubt["options"]
    right, wrong = with_and_without_its_bug(source, *options)
    assert right[0] == 0 and right[1].count(": passed") == len(case["parts"])
    assert wrong[0] == 1 and case["mistake"][1:] in wrong[1]
    assert sorted(file.name for file in tmp_path.iterdir()) == sorted([*case["files"], ".git"])


@pytest.mark.parametrize(
    "source, status, words",
    [
        ("print('done')", 2, "not seen to read our grid"),
        (COUNT + READ + "print(count(text) if input('Part? ') == '1' else len(text))", 2, "something to be typed"),
        (COUNT + READ + "print(count(text) + 1)\ninput('Press Enter')", 1, "1 too high"),
        ("print('Part 1:', 2534)", 2, "not seen to read our grid"),
        (READ + "print('Part 1:', 2534)", 2, "No number that it prints changes"),
        (READ + "print(0)", 2, "No number that it prints changes"),
        (READ + "print('Part 1:', 0)", 1, "The answer is always 0"),
        ("import no_such_module", 2, "No module named 'no_such_module'"),
        (READ + "import no_such_module", 2, "-- python3 mine.py"),
        ("print(", 2, "SyntaxError"),
        ("print(open(input('Which file? ')).read())", 2, "something to be typed"),
        (READ + "rows = text.split()\nprint(rows[len(rows)][0])", 1, "stopped with IndexError"),
        (COUNT + READ + "print(count(text))\nif len(text) > 9000: 1 / 0", 1, "On input.txt it stopped"),
        (COUNT + READ + "print(count(text))\nassert count(text) == 7", 1, "assert count(text) == 7"),
        (COUNT + READ + "print(count(text))\nif count(text) != 2534: raise ValueError", 0, "Only input.txt was judged"),
        (COUNT + READ + "print(count(text))\nassert count(text) == 2534", 0, "part1: passed"),
        (COUNT + READ + "print(count(text), 1 // count(text) * 0 + 7)", 0, "part1: passed"),
        (COUNT + READ + "print(count(text))\nprint(0)", 2, "If so, it is wrong"),
        (COUNT + READ + "import time\nprint(count(text))\nprint(time.time_ns() // 1000 % 10**9)", 0, "Part 2 was not"),
        (COUNT + "part = int(input('Part? '))\n" + READ + "print(count(text))", 2, "something to be typed"),
        (COUNT + READ + "import time\nprint(count(text))\nprint('Part 1:', time.time_ns() % 10**9)", 2, "could not tell"),
        (READ + "import queue\nqueue.Queue().get()", 1, "An empty queue.Queue waits"),
        (COUNT + READ + "text[19000]\nprint(count(text))", 0, "right on grids of 140x140"),
        (COUNT + READ + "raise SystemExit(print(count(text)) or 7)", 0, "part1: passed"),
        (COUNT + READ + "open('out', 'w').write(str(count(text)))", 0, "part1: passed"),
        (COUNT + READ + "import logging\nlogging.warning('got %d', count(text))", 0, "part1: passed"),
        (COUNT + READ + "print(count(text), '\\nPart 2:', None)", 2, '"Part 2: None" speaks of it'),
        (COUNT + READ + "print(count(text) * 3 // 4)", 1, "day04-part1: wrong answer"),
        (COUNT + READ + "print(count(text))\nraise NotImplementedError", 1, "day04: crashed"),
        (COUNT + READ + "print('x' * 2000 * len(text), count(text), __import__('time').sleep(len(text) > 9000))", 2, "Have it print less"),
        (f"{COUNT}\ntext = '''{FULL}'''\nprint(count(text))", 2, "a grid that is pasted"),
        (READ + "while True: pass", 1, "The line was: while True"),
        (READ + "import time\ntime.sleep(60)", 2, "seconds of sleep"),
        ("while True: print('x' * 10_000)", 2, "too much output"),
        (READ + "kept = []\nwhile True: kept.append('x' * (10**6 + len(kept)))", 1, "too much memory"),
    ],
    ids=range(35),
)  # fmt: skip
def test_statuses_and_their_reasons(checked, source, status, words):
    outcome = checked(source, files={"input.txt": FULL})
    assert outcome[0] == status and words in outcome[1]
    assert status != 1 or "which is right" not in outcome[1]


@pytest.mark.skipif(sys.platform == "win32", reason="a runaway's line is not known there")
def test_a_runaways_line_is_known_when_the_check_is_a_background_job(checked):
    """A shell script starts such a job with Ctrl+C ignored, which its children inherit."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        status, said = checked(f"{READ}import time\ntime.sleep(60)", files={"input.txt": FULL})
    finally:
        signal.signal(signal.SIGINT, before)
    assert status == 2 and "time.sleep(60)" in said


@pytest.mark.parametrize(
    "reading, options",
    [("0", []), ("sys.argv[1]", []), ("'../data/ip.txt'", ["--reads", "../data/ip.txt"])],
)
def test_any_command_gets_the_grid_in_one_of_three_ways(checked, reading, options):
    source = f"import sys\n{COUNT}\nprint('total', count(open({reading}).read()))"
    # With -I, Python ignores our start-up file, and so is like any other language.
    command = [sys.executable, "-I", "mine.py", *(["{}"] if "argv" in reading else [])]
    assert checked(source, *options, "--", *command)[0] == 0
    if options:
        status, said = checked(source, "--", *command)
        assert status == 2 and "--reads" in said


def test_a_module_is_run_as_in_the_terminal_and_the_input_that_it_reads_is_the_one_named(checked):
    other = FULL.replace("XM", "MX")
    files = {"a.txt": other, "inputs/z.txt": FULL, "day04/__main__.py": "import mine"}
    source = f"{COUNT}\nprint(count(open('inputs/z.txt').read()))"
    status, said = checked(source, "--", sys.executable, "-m", "day04", files=files)
    assert status == 0 and "z.txt it gives 2534, which is right" in said


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_compiled_program_that_reads_its_own_file(checked, tmp_path):
    source = """#include <stdio.h>
char g[150][150]; int main() { FILE *f = fopen("input.txt", "r"); int n = 0, total = 0;
while (fscanf(f, "%s", g[n + 3] + 3) == 1) n++;
for (int r = 3; r < 146; r++) for (int c = 3; c < 146; c++) for (int d = 0; d < 9; d++) {
  int k = 0; while (k < 4 && g[r + k * (d / 3 - 1)][c + k * (d % 3 - 1)] == "XMAS"[k]) k++;
  total += k == 4; }
printf("%d\\n", total); }"""
    command = "mkdir -p build; test -e build/a || cc a.c -o build/a; build/a"
    status, said = checked("", "--", "sh", "-c", command, files={"a.c": source, "input.txt": FULL})
    assert status == 0 and "2534, which is right" in said and not (tmp_path / "build").exists()


def test_a_script_finds_its_helpers_and_its_input_from_another_folder(checked):
    files = {"lib/grids.py": COUNT, "days/4/input.txt": FULL}
    files["days/4/a.py"] = f"from grids import count\n{READ}print(count(text))"
    status, said = checked("", "days/4/a.py", files=files)
    assert status == 0 and "input.txt it gives 2534" in said


def notebook_of(*sources):
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": 1}
    cells = [{**blank, "source": source.splitlines(keepends=True)} for source in sources]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})


def test_a_notebook_is_run_by_ipython_but_for_its_shell_lines(checked):
    text = notebook_of(
        "%matplotlib inline\n%load_ext no_such_thing\n%pip install x\n!echo > by-a-line",
        "%%bash\necho > by-a-cell",
        "import asyncio, glob\nawait asyncio.sleep(0)\nif glob.glob('by-*'): raise ValueError",
        f"%%time\n{COUNT}",
        "count?",
        "",
        f"%%capture\n{READ}print(len(text.split('XM')))",
        "len(text.split('MA'));",
        "calls = []\n%timeit -n 100 -r 3 calls.append(1)",
        "%time count(text) * len(calls)  # Mine.",
    )
    status, said = checked("", "a.ipynb", files={"a.ipynb": text, "input.txt": FULL})
    assert status == 0 and "2534, which is right" in said
    status, said = checked("", "a.ipynb", files={"a.ipynb": text[:50]})
    assert status == 2 and "cannot be read as a notebook" in said


def test_a_notebook_that_crashes_is_quoted_and_replayed(project, tmp_path):
    cells = READ + "rows = text.split()", "corner = rows[0][0]\n6 * 7", "rows[len(rows)]"
    project({"a.ipynb": notebook_of(*cells), "input.txt": FULL})
    report = check("day04-part1", tmp_path / "a.ipynb")
    assert "IndexError: list index out of range. The line was: rows[len(rows)]" in str(report)
    steps = report.replay().steps
    assert [step.text for step in steps if step.current == (0, 0)] == ["corner = rows[0][0]"]
    assert "".join(step.printed for step in steps if step.text == "6 * 7") == "42\n"


def test_a_right_program_is_given_only_grids_like_a_real_input(run, project):
    source = """from aoclib import day10
rows = open("input.txt").read().split()
grid = [[int(height) for height in row] for row in rows]
if len(rows) != len(rows[0]) or len(rows) < 4: raise ValueError
print("Part 1:", day10.part1(grid))"""
    project({"mine.py": source, "input.txt": (DATA / "day10-full.txt").read_text()})
    status, said, _ = run("check", 10, "mine.py")
    assert status == 0 and said.startswith("day10-part1: passed\nAll 22 answers are right")


@pytest.mark.parametrize(
    "damaged, cause",
    [(FULL[:-20], "line 140: the last row is shorter"), (f"{FULL}2534 was it\n", "line 141")],
    ids=["cut short", "a stray row"],
)
@pytest.mark.parametrize("reading", ["'input.txt'", "0"])
def test_a_damaged_input_is_named_as_the_cause(checked, damaged, cause, reading):
    source = f"{COUNT}\nprint(count(open({reading}).read()))"
    status, said = checked(source, files={"input.txt": damaged})
    assert status == 2 and f"input.txt, {cause}" in said


def test_a_rare_bug_that_only_a_small_grid_shows_is_not_taken_for_a_fixed_size(checked):
    source = COUNT + READ + "print('Part 1:', count(text) - text.startswith('XMAS'))"
    status, said = checked(source, files={"input.txt": FULL})
    assert status == 1 and "2534, which is right" in said and "should give 1" in said


def test_an_empty_input_is_named_and_an_example_is_replaced(checked):
    source = COUNT + READ + "print(count(text))"
    status, said = checked(source, files={"input.txt": ""})
    assert status == 2 and said.endswith("input.txt: there is no grid in it: the input is empty\n")
    assert checked(source, files={"input.txt": "XMAS\nSAMX\n"})[0] == 0


def test_an_input_of_their_own_may_be_small(project, tmp_path):
    project({"mine.py": COUNT + READ + "print(count(text) - (len(text) == 420))"})
    report = check("day04-part1", tmp_path / "mine.py", grid=["XMAS", "SAMX"])
    assert "On your input it gives 2, which is right" in str(report)


def test_a_project_that_is_too_large_to_copy_still_gets_the_usual_advice(checked, monkeypatch):
    monkeypatch.setattr(projects, "MOST_BYTES", 100)
    source, words = "import sys\nopen(sys.argv[1])", ["--", sys.executable, "mine.py"]
    status, said = checked(source, *words, files={"large.bin": "?" * 200})
    assert status == 2 and 'add "{}"' in said and "Only the nearest" in said


def test_a_damaged_file_that_it_does_not_read_is_no_obstacle(checked):
    files = {"a.txt": FULL[:-20], "input.txt": FULL}
    assert checked(COUNT + READ + "print(count(text))", files=files)[0] == 0


def test_a_failed_assert_is_told_under_the_part_that_is_wrong(checked):
    source = f"""from aoclib import day04
{READ}grid = day04.parse(text)
one = day04.part1(grid) + 1
assert one == 2534
print("Part 1:", one)
print("Part 2:", day04.part2(grid))"""
    status, said = checked(source, files={"input.txt": FULL})
    first, second = said.split("\n\n")
    assert status == 1 and "assert one == 2534" in first
    assert second.startswith("day04-part2: passed") and "assert" not in second


def test_a_program_that_is_too_slow_for_its_input_is_still_tried_on_small_grids(
    checked, monkeypatch
):
    monkeypatch.setattr(program, "OWN_INPUT_SECONDS", 0.5)
    source = COUNT + READ + "while len(text) > 9000: pass\nprint('Part 1:', count(text){})"
    status, said = checked(source.replace("{})", ")"), files={"input.txt": FULL})
    assert status == 2 and "right on small grids" in said
    status, said = checked(source.replace("{})", " + 1)"), files={"input.txt": FULL})
    assert status == 1 and "1 too high" in said


def test_a_long_check_shows_its_progress_in_a_terminal_and_then_wipes_it(checked, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    source = COUNT + READ + "print(count(text))"
    assert "\r" not in checked(source)[1]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    *_, shown, _, wiped, _ = checked(source)[1].split("\r")
    assert "grids done" in shown and wiped.isspace()


SPLITS_ON_NEWLINES = COUNT + READ + "[row[0] for row in text.split('\\n')]\nprint(count(text))"


def test_the_final_newline(checked):
    status, said = checked(SPLITS_ON_NEWLINES)
    assert status == 0 and "only if the file has no newline at its end" in said.splitlines()[0]
    status, said = checked(COUNT + READ + "print(count(text))")
    assert status == 0 and "newline" not in said
    status, said = checked(SPLITS_ON_NEWLINES, files={"input.txt": FULL.strip()})
    assert status == 0 and "newline" not in said
    assert check("day04-part1", "mine.py", grid=FULL.split()).headline == "day04-part1: passed"


def test_a_wrong_answer_that_comes_of_windows_line_ends_is_told_so(checked):
    source = COUNT + "data = open('input.txt', 'rb').read()\n"
    source += "print('Part 1:', count(data.decode()) + data.count(13))"
    status, said = checked(source, files={"input.txt": FULL.replace("\n", "\r\n")})
    assert status == 1 and "It is right on your grid if that is saved plainly" in said


def test_their_own_input_goes_over_byte_for_byte(checked, tmp_path):
    saved = b"\r\n" + FULL.replace("\n", "\r\n").encode() + b"\r\n"
    source = f"""{COUNT}
data = open("input.txt", "rb").read()
if not data.endswith(b"\\r\\n\\r\\n") or data.startswith(b"\\r\\n"): raise ValueError("as saved")
print(count(data.decode()))"""
    status, said = checked(source, files={"input.txt": saved})
    assert status == 1 and "On input.txt it stopped with ValueError: as saved" in said
    assert "passes" not in said


def test_the_report_as_a_page_and_in_a_notebook(checked, tmp_path):
    source = COUNT.replace("for b in (-1, 0, 1)", "for b in (0, 1)")
    source += "print('<b>', count(open('in').read()))"
    assert checked(source, "mine.py", "-o", "r.html")[0] == 1
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "Replay of mine.py" in page and "was missed" in page and "&quot;&lt;b&gt;" in page
    refusal = "aoclib: r.html already exists; add --force to replace it\n"
    assert checked(source, "mine.py", "-o", "r.html") == (2, refusal)
    report = check("day04-part1", "mine.py", grid=DATA / "day04-full.txt")
    steps = report.replay().steps
    assert any(step.current for step in steps) and f"<b> {report.got}" in steps[-2].printed
    assert "should give 2534" in str(report)


def test_a_required_option(checked):
    source = f"""import argparse{COUNT}
parser = argparse.ArgumentParser()
parser.add_argument("-i", "--input", required=True)
print(count(open(parser.parse_args().input).read()) + 1)"""
    status, said = checked(source)
    assert status == 1 and "Every answer is 1 too high" in said and "part2" not in said


def test_a_report_that_the_terminal_cannot_encode(run, project, monkeypatch):
    project({"mine.py": COUNT + READ + "print('\\u2605', count(text))"})
    monkeypatch.setattr(sys, "stdout", stdout := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert cli.main(["check", "4", "mine.py"]) == 0
    stdout.seek(0)
    assert "\\u2605" in stdout.read()


def test_a_map_of_one_size_with_no_input_to_give_that_size(run, project):
    source = """from aoclib import day10
grid = day10.parse(open("input.txt").read())
if len(grid) != 43: raise ValueError("size")
print(day10.part1(grid))"""
    project({"mine.py": source})
    status, said, _ = run("check", 10, "mine.py")
    assert status == 0 and "part1: passed" in said and "right on grids of 43x43" in said


def test_our_grids_are_saved_in_the_encoding_of_theirs(checked):
    source = COUNT + "print(count(open('input.txt', encoding='utf-16').read()))"
    assert checked(source, files={"input.txt": FULL.encode("utf-16")})[0] == 0


def test_a_program_that_reads_two_inputs_is_tried_on_the_larger(checked):
    files = {"a.txt": "\n".join(row[:40] for row in FULL.split()[:40]), "input.txt": FULL}
    source = (
        COUNT + "for name in 'a.txt', 'input.txt':\n    print(count(open(name).read()[:14000]))"
    )
    status, said = checked(source, files=files)
    assert status == 1 and "should give 2534" in said
    source = COUNT + READ + "assert count(open('a.txt').read()) < count(text)\nprint(count(text))"
    assert checked(source, files=files)[0] == 0


def test_a_forgotten_pair_of_dashes(checked):
    status, said = checked("", "ok", files={"ok": b"\x7fELF\0"})
    assert status == 2 and "put -- before the command" in said


@pytest.mark.parametrize(
    "label, name, is_warned",
    [("", "mine.py", True), ("'Part 2:', ", "mine.py", False), ("", "part2.py", False)],
)
def test_a_lone_right_number_is_not_called_right_without_saying_for_which_part(
    run, project, label, name, is_warned
):
    code = f"from aoclib import day10\nprint({label}day10.part2(day10.load('input.txt')))"
    project({name: code, "input.txt": (DATA / "day10-full.txt").read_text()})
    status, said, _ = run("check", 10, name)
    assert status == 0
    assert ("If it is meant for part 1, it is wrong" in said.splitlines()[1]) == is_warned
