"""`aoclib check`, on whole programs."""

import sys

import pytest

from aoclib import check, cli
from tests.support import cases

COUNT = """
def count(text):
    rows = text.split()
    at = {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row)}
    ways = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1)]
    starts = [cell for cell in at if at[cell] == "X"]
    return sum(all(at.get((r + k * a, c + k * b)) == "XMAS"[k] for k in (1, 2, 3)) for r, c in starts for a, b in ways)
"""  # noqa: E501


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run_check(source, *words):
        (tmp_path / "mine.py").write_text(source)
        return cli.main(["check", "4", *map(str, words or ["mine.py"])]), "".join(
            capsys.readouterr()
        )

    return run_check


@pytest.mark.parametrize("case", cases("programs"), ids=lambda case: case["style"])
def test_a_script_is_accepted_unchanged_and_its_bug_is_described(case, tmp_path, capsys):
    for name, source in case["files"].items():
        (tmp_path / name).write_text(source)
    main = tmp_path / case["main"]
    assert cli.main(["check", str(case["day"]), str(main)]) == 0
    assert capsys.readouterr().out.count("Its answer was taken from") == len(case["parts"])
    main.write_text(main.read_text().replace(*case["edit"]))
    assert cli.main(["check", str(case["day"]), str(main)]) == 1
    assert case["mistake"][1:] in capsys.readouterr().out
    assert sorted(file.name for file in tmp_path.iterdir()) == sorted(case["files"])


def test_a_learners_files_are_left_alone_and_their_example_is_still_theirs(run, tmp_path):
    files = {"input.txt": "XMAS\n", "example.txt": "SAMXMAS\n", "answer.txt": "old"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    source = f"""{COUNT}
from pathlib import Path
here = Path(__file__).parent
assert count((here / "example.txt").read_text()) == 2
with open(here / "input.txt", "r+") as file:
    answer = count(file.read())
    file.write("done")
(here / "answer.txt").write_text(str(answer))
print(f"Part 1: {{answer:,}} in 3 ms")"""
    status, said = run(source, "--input", "input.txt", "mine.py")
    assert status == 0 and "day04-part1: passed" in said and "part2" not in said
    assert {name: (tmp_path / name).read_text() for name in files} == files


@pytest.mark.parametrize(
    "source, status, words",
    [
        ("print('done')", 2, "prints no number"),
        ("print(18)", 2, "never reads the input"),
        ("import no_such_module", 2, "No module named 'no_such_module'"),
        ("print(", 2, "SyntaxError"),
        (
            COUNT + "text = open('in').read()\nassert len(text.split()) == 140\nprint(count(text))",
            2,
            "fixed grid size",
        ),
        ("open('in').read()\nprint(0)", 1, "the answer is always 0"[1:]),
        ("rows = open('in').read().split()\nprint(rows[len(rows)][0])", 1, "beyond the last row"),
        ("while True: pass", 1, "did not finish"),
        ("while True: print('x' * 10_000)", 1, "too much output"),
        ("kept = []\nwhile True: kept.append('x' * (10**6 + len(kept)))", 1, "too much memory"),
    ],
    ids=range(10),
)
def test_statuses_and_their_reasons(run, source, status, words):
    outcome = run(source)
    assert outcome[0] == status and words in outcome[1]


@pytest.mark.parametrize(
    "reading, options",
    [("0", []), ("sys.argv[1]", []), ("'../data/ip.txt'", ["--reads", "../data/ip.txt"])],
)
def test_any_command_gets_the_grid_in_one_of_three_ways(run, reading, options):
    source = f"import sys\n{COUNT}\nprint('total', count(open({reading}).read()))"
    command = [sys.executable, "mine.py", *["{}"] * ("argv" in reading)]
    assert run(source, *options, "--", *command)[0] == 0
    if options:
        status, said = run(source, "--", *command)
        assert status == 2 and "--reads" in said


def test_the_report_as_a_page_and_in_a_notebook(run, tmp_path):
    source = (
        COUNT.replace("for b in (-1, 0, 1)", "for b in (0, 1)")
        + "print('<b>', count(open('in').read()))"
    )
    assert run(source, "mine.py", "-o", "r.html")[0] == 1
    page = (tmp_path / "r.html").read_text("utf-8")
    assert (
        "Replay of mine.py" in page
        and "are missed" in page
        and '"&lt;b&gt;' in page.replace("&quot;", '"')
    )
    assert run(source, "mine.py", "-o", "r.html") == (
        2,
        "aoclib: r.html already exists; add --force to replace it\n",
    )
    report = check("day04-part1", "mine.py")
    steps = report.replay().steps
    assert any(step.current for step in steps) and f"<b> {report.got}" in steps[-2].printed


def test_a_required_option_and_a_caches_statistics(run):
    source = f"""import argparse{COUNT}
parser = argparse.ArgumentParser()
parser.add_argument("-i", "--input", required=True)
answer = count(open(parser.parse_args().input).read())
print(answer)
print(f"Info(hits={{answer + 3}}, misses={{answer * 2}}, size={{answer + 1}})")"""
    status, said = run(source)
    assert status == 0 and "part2" not in said
    status, said = run(source.replace("print(answer)", "print(answer + 1)"))
    assert status == 1 and "Every answer is 1 too high" in said and "part2" not in said
