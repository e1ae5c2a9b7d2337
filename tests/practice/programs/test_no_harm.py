"""A check changes none of a learner's files, copies only so much, and leaves nothing running."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from threading import Event

import psutil
import pytest

from aoclib.practice.programs import cleanup, judging, process
from aoclib.practice.programs import project as projects
from aoclib.practice.programs.process import Limits, run_process
from aoclib.running.limits import MEMORY_LIMIT
from tests.practice.solutions import COUNT
from tests.support import DATA, ROOT, cases, wait_until

pytestmark = pytest.mark.slow
FULL = (DATA / "day04-full.txt").read_text()
needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="it uses signals or links")


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("case", cases("projects"), ids=lambda case: case["name"])
def test_a_project_is_judged_truly_and_left_as_it_was(case, run, project, tmp_path, monkeypatch):
    if "node" in case["args"] and not shutil.which("node"):
        pytest.skip("needs node")
    full = (DATA / f"day{case['day']:02}-full.txt").read_text()
    project({**case["files"], f"{case['cwd']}/input.txt": full})
    before = contents(tmp_path)
    monkeypatch.chdir(case["cwd"])
    status, said, _ = run("check", case["day"], *case["args"])
    assert status == case["status"] and all(words in said for words in case["says"]), said
    assert contents(tmp_path) == before


@needs_unix
def test_each_run_starts_from_their_files_and_not_from_the_last_runs(run, project):
    source = f"""import os{COUNT}
os.chdir(os.path.dirname(__file__))
assert count(open("example.txt").read()) == 2
os.system("rm example.txt")
if not os.path.exists("cache/answer"):
    os.mkdir("cache")
    open("cache/answer", "w").write(str(count(open("input.txt").read())))
print(open("cache/answer").read())"""
    project({"mine.py": source, "input.txt": FULL, "example.txt": "SAMXMAS\n"})
    status, said, _ = run("check", 4, "mine.py")
    assert status == 0 and "asserts" not in said


@pytest.mark.parametrize("place", ["input.txt", "../elsewhere/day4"])
def test_an_input_named_by_its_full_path_gets_our_grid(run, project, tmp_path, place):
    file = (tmp_path / "code" / place).resolve()
    source = f"from pathlib import Path{COUNT}\nprint(count(Path({str(file)!r}).read_text()))"
    project({"code/mine.py": source, "code/.git/HEAD": "", file: FULL})
    status, said, _ = run("check", 4, "code/mine.py")
    assert status == 0 and f"{file.name} it gives 2534, which is right" in said


@pytest.mark.parametrize(
    "deed",
    [
        "open(HOME / 'notes.txt', 'w')",
        "os.open(HOME / 'new.txt', os.O_CREAT)",
        "os.replace(HOME / 'notes.txt', 'mine')",
        "os.replace('mine.py', HOME / 'notes.txt')",
        "shutil.copy('mine.py', HOME)",
        "shutil.rmtree(HOME)",
        "(HOME / 'new').mkdir()",
        "sqlite3.connect(HOME / 'new.db').execute('create table t(n)')",
        "os.symlink(HOME, 'link'); os.remove('link/notes.txt')",
        "os.system(f'echo >>{HOME}/notes.txt')",
        "subprocess.run(['rm', 'notes.txt'], cwd=HOME)",
        "os.chdir(HOME); open('notes.txt', 'a')",
    ],
)
@needs_unix
def test_a_change_outside_the_copy_is_stopped_first(run, project, tmp_path, deed):
    source = f"""import os, pathlib, shutil, sqlite3, subprocess{COUNT}
HOME = pathlib.Path({str(tmp_path / "home")!r})
print(count(open("input.txt").read()))
try: {deed}
except BaseException: pass"""
    project({"mine.py": source, "input.txt": FULL, "home/notes.txt": "mine"})
    before = contents(tmp_path)
    status, said, _ = run("check", 4, "--", sys.executable, "mine.py")
    assert status == 2 and "stopped before it could change" in said
    assert contents(tmp_path) == before


def writing_its_answer_to(file):
    """A command for a Python that ignores our guard, and so is like any other language."""
    source = f"""{COUNT}
answer = count(open("input.txt").read())
print(answer)
with open({str(file)!r}, "a") as file: print(answer, file=file)"""
    return {"mine.py": source, "input.txt": FULL}, ["--", sys.executable, "-I", "mine.py"]


def test_their_own_input_runs_first_and_last(run, project, tmp_path_factory):
    log = tmp_path_factory.mktemp("elsewhere") / "answers.txt"
    files, words = writing_its_answer_to(log)
    project(files)
    assert run("check", 4, *words)[0] == 0
    first, *others, last = log.read_text().split()
    assert first == last == "2534" and len(set(others)) > 5


def test_an_interrupted_check_ends_on_their_input(run, project, tmp_path_factory, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    log = tmp_path_factory.mktemp("elsewhere") / "answers.txt"
    files, words = writing_its_answer_to(log)
    project(files)
    monkeypatch.setattr(judging, "find_answers", interrupt)
    assert run("check", 4, *words)[0] == 130
    *others, last = log.read_text().split()
    assert last == "2534" and len(set(others)) > 1


@needs_unix
def test_a_replay_also_ends_on_their_input(run, project, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("HOME", str(home := tmp_path_factory.mktemp("home")))
    source = f"""import os{COUNT}
print(answer := count(open("input.txt").read()))
os.system(f"cd; echo {{answer}} > answer.txt")"""
    project({"mine.py": source, "input.txt": FULL})
    assert run("check", 4, "mine.py", "-o", "report.html")[0] == 0
    assert "Replay of" in Path("report.html").read_text("utf-8")
    assert (home / "answer.txt").read_text() == "2534\n"


@pytest.mark.parametrize("before", [{}, {"answers.txt": "18\n"}])
def test_a_first_run_that_changes_the_real_project_is_the_only_one(run, project, tmp_path, before):
    files, words = writing_its_answer_to(tmp_path / "answers.txt")
    project(files | before)
    status, said, _ = run("check", 4, *words)
    assert status == 2 and "answers.txt changed in your real project" in said
    assert (tmp_path / "answers.txt").read_text() == before.get("answers.txt", "") + "2534\n"


@needs_unix
def test_links_and_full_paths_in_a_command_lead_into_the_copy(run, project, tmp_path):
    project({"real/input.txt": FULL, "code/mine.py": f"{COUNT}\nprint(count(open(0).read()))"})
    (tmp_path / "link").symlink_to(tmp_path / "real")
    (tmp_path / "real/loop").symlink_to(tmp_path)
    before = (tmp_path / "real/input.txt").read_text(), sorted(os.listdir(tmp_path))  # noqa: PTH208
    line = f"cd {tmp_path}/code; {shlex.quote(sys.executable)} mine.py < ../link/input.txt; "
    line += f"rm ../link/input.txt; echo > {tmp_path}/new"
    assert run("check", 4, "--", "sh", "-c", line)[0] == 0
    assert ((tmp_path / "real/input.txt").read_text(), sorted(os.listdir(tmp_path))) == before  # noqa: PTH208


def test_the_bounds_of_the_copy(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    names = ["secret", "Downloads/a.py", "Downloads/other/b", "aoc/tools.py", "aoc/4/a.py"]
    names += ["aoc/.venv/big", "aoc/env/pyvenv.cfg", "z/1/2/3/4/a.py", "z/1/near", "z/far"]
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("1234")

    def copied(folder):
        found = projects.survey([tmp_path / folder], [])
        return [file.relative_to(tmp_path).as_posix() for file in found.files], found.is_whole

    assert copied(".") == (["secret"], True)
    assert copied("Downloads") == (["Downloads/a.py"], True)
    assert copied("aoc/4") == (["aoc/4/a.py", "aoc/tools.py"], True)
    assert copied("z/1/2/3/4") == (["z/1/2/3/4/a.py", "z/1/near"], True)
    (tmp_path / "z/.git").mkdir()
    assert "z/far" in copied("z/1/2/3/4")[0]
    for bound, value in ("MOST_BYTES", 5), ("MOST_FILES", 2):
        with monkeypatch.context() as patch:
            patch.setattr(projects, bound, value)
            assert copied("aoc/4") == (["aoc/4/a.py"], False)


def is_running(child):
    try:
        return child.is_running() and child.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def ran(tmp_path, source, seconds=3):
    (tmp_path / "stdin").touch()
    words, limits = [sys.executable, "-c", source], Limits(seconds, MEMORY_LIMIT)
    return run_process(words, tmp_path, {}, tmp_path / "stdin", limits, Event())


@needs_unix
def test_a_child_that_is_left_behind_is_ended(tmp_path):
    ended = ran(tmp_path, "import subprocess; print(subprocess.Popen(['sleep', '600']).pid)")
    pid = int(ended.output)
    assert wait_until(lambda: not psutil.pid_exists(pid) or not is_running(psutil.Process(pid)))


@needs_unix
def test_limits_hold_with_a_zombie_and_count_shared_memory_once(tmp_path):
    zombie = "import os\nos.fork() or os._exit(0)\nwhile True: pass"
    assert ran(tmp_path, zombie, seconds=0.3).exceeded == "time"
    workers = """import multiprocessing, time
shared = b"x" * 100_000_000
with multiprocessing.get_context("fork").Pool(24) as pool: pool.map(time.sleep, [0.3] * 24)"""
    assert ran(tmp_path, workers)[:4] == (0, "", "", "")


def test_waiting_is_told_by_processor_time_whatever_the_system_calls_it(tmp_path, monkeypatch):
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    monkeypatch.setattr(process, "SECONDS", 0.5)
    assert ran(tmp_path, "import time; time.sleep(20)", seconds=30).exceeded == "waiting"


def test_the_scratch_folder_goes_even_if_ctrl_c_has_ended_the_cleaner():
    before = set(psutil.Process().children())
    with pytest.raises(KeyboardInterrupt), cleanup.scratch_folder() as scratch:
        [started] = set(psutil.Process().children()) - before
        started.kill()
        raise KeyboardInterrupt
    assert not scratch.exists()


def test_a_command_is_started_by_its_whole_name(tmp_path, monkeypatch):
    """Windows would not find npm.cmd otherwise."""
    monkeypatch.setattr(shutil, "which", {"npm": sys.executable}.get)
    (stdin := tmp_path / "stdin").touch()
    words, limits = ["npm", "-c", "print(7)"], Limits(3, MEMORY_LIMIT)
    assert run_process(words, tmp_path, {}, stdin, limits, Event()).output.strip() == "7"


@needs_unix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL", "SIGINT"])
def test_nothing_is_left_however_the_checker_ends(name, project, tmp_path):
    source = "import subprocess\nsubprocess.Popen(['sleep', '600'], start_new_session=True)\n"
    project({"mine.py": source + "while True: pass", "scratch/.keep": ""})
    settings = os.environ | {"TMPDIR": str(tmp_path / "scratch"), "PYTHONPATH": str(ROOT)}
    words = [sys.executable, "-m", "aoclib", "check", "4", "mine.py"]
    checker = psutil.Popen(words, cwd=tmp_path, env=settings, stdout=subprocess.DEVNULL)
    assert wait_until(lambda: any(p.name() == "sleep" for p in checker.children(recursive=True)))
    started = checker.children(recursive=True)
    checker.send_signal(getattr(signal, name))
    checker.wait()
    assert wait_until(lambda: not any(map(is_running, started)))
    assert [path.name for path in (tmp_path / "scratch").iterdir()] == [".keep"]
