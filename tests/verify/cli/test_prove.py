import os
import pty
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import verify
from game.tiling.formats import parse_input
from game.tiling.rules import referee
from semantics.source import shipped
from tests.support import ROOT, blocks, command, command_json
from tests.support.losers import LOSERS


def test_the_main_job():
    code, report = command_json("--n", 2, "--m", 3)
    assert (code, report["verdict"], report["counterexample"]) == (0, "proved", None)
    assert report["strategy"]["sha256"] == shipped().sha256
    assert {engine["name"]: engine["verdict"] for engine in report["engines"]} == dict.fromkeys(
        ["exhaustive", "minimax", "sat", "smt"], "proved"
    )
    assert report["engines"][0]["sequences"] == "11390625"


def test_a_refutation_shows_the_window_and_an_input_that_loses(save):
    path = save(LOSERS["top and bottom only"])
    text = command("--n", 2, "--m", 3, "--strategy", path).stdout
    assert text.count("XX") == 4 + 1
    code, report = command_json("--n", 2, "--m", 3, "--strategy", path)
    game = report["counterexample"]
    assert (code, report["verdict"]) == (1, "refuted")
    sequence = parse_input(text.split("grader:\n")[1].split("\n\n")[0])[2]
    assert sequence == blocks(" ".join("".join(map(str, block)) for block in game["blocks"]))
    assert referee(2, 3, sequence, list(map(tuple, game["moves"]))).loss.reason == game["reason"]


def test_skipped_engines_say_why():
    text = command("--n", 4, "--m", 4).stdout
    assert "skipped" in text and "--engine sat" in text and text.endswith("Verdict: proved\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "give the boards"),
        ("--strategy mine.py check proof", "unrecognized arguments: check proof"),
        ("--upto 3", "unrecognized arguments: --upto 3"),
        ("solve position.txt", "verify solve: error: unrecognized"),
        ("--n 2", "give the boards"),
        ("--n 2 --m 2 --all-sizes", "give the boards"),
        ("--n 0 --m 2", "at least 1"),
        ("--n 3 --m 3 --subtask 1", "holds no game"),
        ("--n 2 --m 2 --timeout nan", "positive number"),
        ("--n 2 --m 2 --strategy missing.py", "No such file"),
        ("--n 2 --m 2 --strategy README.md", "language"),
        ("--n 2 --m 2 --strategy game/errors.py", "no function `init`"),
    ],
)
def test_bad_input(words, cause):
    done = command(*words.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(("name", "side"), [("exhaustive", 60), ("minimax", 40), ("sat", 4), ("smt", 4)])
def test_a_time_out_is_undecided(name, side):
    code, report = command_json("--n", side, "--m", side, "--engine", name, "--timeout", 0.4)
    assert (code, report["verdict"]) == (3, "undecided")
    assert "time ran out" in report["engines"][0]["detail"]


def start_long_run(**options):
    words = [sys.executable, "-m", "verify", "--n", "8", "--m", "8", "--unroll"]
    process = psutil.Popen(words, cwd=ROOT, stdout=subprocess.PIPE, text=True, **options)
    while len(family := process.children(recursive=True)) < 4:
        assert process.poll() is None
        time.sleep(0.05)
    return process, family


def assert_all_end(family):
    for _ in range(200):
        try:
            family = [member for member in family if member.is_running() and member.status() != psutil.STATUS_ZOMBIE]
        except psutil.NoSuchProcess:
            continue
        if not family:
            return
        time.sleep(0.05)
    raise AssertionError(f"still running: {family}")


def test_ctrl_c_is_undecided_and_stops_the_solvers():
    process, family = start_long_run(stderr=subprocess.PIPE)
    process.send_signal(signal.SIGINT)
    output, errors = process.communicate()
    assert (process.returncode, errors) == (3, "")
    assert "undecided (interrupted)" in output
    assert_all_end(family)


def test_a_terminal_gets_a_progress_bar_and_no_solver_outlives_a_kill():
    ours, theirs = pty.openpty()
    process, family = start_long_run(stderr=theirs, env=os.environ | {"TERM": "xterm"})
    os.close(theirs)
    shown = b""
    while b"to the lemmas" not in shown:
        shown += os.read(ours, 1000)
    process.kill()
    process.communicate()
    assert_all_end(family)


@pytest.mark.parametrize(
    "how", [["-m", "verify", "--n", "1", "--m", "2"], ["-c", "import strategy, verify; assert verify.prove(n=1, m=2)"]]
)
def test_the_users_own_modules_do_not_shadow_ours(tmp_path, how):
    for name in "strategy", "semantics", "hosts", "search", "game", "proofs":
        (tmp_path / f"{name}.py").write_text("")
    done = subprocess.run([sys.executable, *how], cwd=tmp_path, env=os.environ | {"PYTHONPATH": f"{tmp_path}:{ROOT}"})
    assert done.returncode == 0


def test_a_second_copy_of_us_does_not_hide_the_libraries_beside_it(tmp_path):
    for library in Path(psutil.__file__).parents[1].iterdir():
        if library.name != "game":
            (tmp_path / library.name).symlink_to(library)
    (tmp_path / "game").mkdir()
    (tmp_path / "game/__init__.py").touch()
    words = [sys.executable, "-S", "-m", "verify", "--n", "1", "--m", "2"]
    assert subprocess.run(words, cwd=ROOT, env={"PYTHONPATH": str(tmp_path)}).returncode == 0


def test_the_python_call(save):
    assert verify.prove(n=2, m=2, engines=["sat"]).engines[0][:2] == ("sat", "proved")
    report = verify.prove(save(LOSERS["odd slot"]), n=1, m=3, subtask=3)
    assert not report and report.verdict == "refuted" and "odd" in report.counterexample.reason
    with pytest.raises(verify.UsageError, match="holds no game"):
        verify.prove(n=3, m=3, subtask=1)


@pytest.mark.slow
def test_a_search_that_passes_the_memory_cap_says_how_far_it_got():
    code, report = command_json("--n", 60, "--m", 60, "--engine", "exhaustive", "--memory", 120)
    assert code == 3
    assert "cap of 120 MB" in report["engines"][0]["detail"] and "blocks deep" in report["engines"][0]["detail"]
