"""Trouble with the machine gets a clear message, is no verdict, and leaves nothing behind."""

import json
import os
import resource
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from game.errors import Undecided
from tests.support import ROOT, command, edited, run_here
from verify.processes import jobs
from verify.processes.fork import forked


def shell(line):
    words = ["sh", "-c", line.replace("python", '"$0"'), sys.executable]
    return subprocess.run(words, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("python -m verify path judge . . > /dev/full", 3, "No space left"),
        ("python -m strategy < examples/game.in > /dev/full", 3, "No space left"),
        ("python -m verify --n 1 --m 1 >&-", 3, "standard output is closed"),
        ("python -m verify replay - <&-", 2, "standard input: it is closed"),
        ("python -m strategy <&-", 2, "standard input: it is closed"),
        ("python -m verify --n 1 --m 2 <&- 2>&-", 0, "Verdict: proved"),
        ("python -m verify --n 1 2> /dev/full", 2, ""),
        ("ulimit -f 1; python -m verify --n 2 --m 3 --engine sat", 3, "File too large"),
        ("ulimit -f 1; python -m verify replay examples/game.in", 3, "cannot write to the temporary folder"),
    ],
)
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_stream_or_a_disk_that_fails(line, code, cause):
    done = shell(line)
    assert (done.returncode, cause in done.stdout + done.stderr, "Traceback" in done.stderr) == (code, True, False), (
        done
    )


def test_without_the_comparison_there_is_no_proof():
    done = shell("ulimit -f 1; python -m verify --all-sizes --engine smt")
    assert (done.returncode, "could not be compared" in done.stdout) == (3, True), done


def test_a_shortage_that_shows_in_another_way_is_no_loss_either(save):
    start = "import threading\nthreading.stack_size(900 << 20)\nthreading.Thread().start()\nclass Row:"
    hidden = "try:\n    room = bytearray(900 << 20)\nexcept MemoryError:\n    room = None\nclass Row:"
    for source in edited("class Row:", start), edited("class Row:", hidden, "return move", "return room and move"):
        done = shell(f"ulimit -v 800000; python -m verify --n 1 --m 2 --engine exhaustive --strategy {save(source)}")
        assert (done.returncode, "a judge" in done.stdout) == (3, True), done


def test_less_memory_than_a_judge_gives_is_no_loss(save):
    path = save(edited("    return move", "    bytearray(1500 << 20)\n    return move"))
    words = "replay", "-", "--strategy", path
    done = command(*words, input="1 1\n0000", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30,) * 2))
    assert (done.returncode, "less memory than a judge" in done.stderr) == (3, True), done


INTERRUPTED_WRITE = """
import os, sys
from pathlib import Path
from verify.cli.files import write_certificate

class Files(dict):
    def items(self):
        yield "first", b""
        os.kill(os.getpid(), int(sys.argv[2]))
        yield "second", b""

write_certificate(Path(sys.argv[1]), Files())
"""


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_during_a_write_leaves_nothing(tmp_path, number):
    words = [sys.executable, "-c", INTERRUPTED_WRITE, tmp_path / "new/proof", str(int(number))]
    done = subprocess.run(
        words, cwd=ROOT, capture_output=True, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    )
    assert (done.returncode, list(tmp_path.iterdir())) == (-number, [])


def test_translation_keeps_to_the_time_limit():
    code, text = run_here("--all-sizes", "--engine", "smt", "--timeout", 0.0002, "--json")
    assert (code, "of translating" in json.loads(text)["engines"][0]["detail"]) == (3, True)


def test_a_cap_on_memory_that_cannot_be_kept_is_reported(save, tmp_path):
    save("raise ImportError", "psutil.py")
    done = shell(f"PYTHONPATH={tmp_path} python -m verify --n 60 --m 60 --engine exhaustive --timeout 0.5")
    assert done.stderr == "note: the cap on memory is not enforced, since psutil is not installed\n"


def test_windows_is_sent_to_wsl(monkeypatch):
    monkeypatch.delattr(os, "fork")
    code, text = run_here("--n", 1, "--m", 1)
    assert (code, "WSL" in text, text.count("\n")) == (2, True, 1)


def test_a_file_that_fails_while_loading_made_no_blunder(save):
    code, text = run_here("--n", 1, "--m", 2, "--strategy", save(edited("class Row", "input()\nclass Row")), "--json")
    game = json.loads(text)["counterexample"]
    assert (code, "failed while loading" in game["reason"], game["blunder"]) == (1, True, None)


def test_pages_that_workers_share_count_once_against_the_cap():
    def work(progress, copies):
        held = b"x" * (200 << 20)

        def hold(link):
            own = held + b"y" if copies else held
            link.send(len(own))
            link.recv()

        with forked(hold) as one, forked(hold) as other:
            one.recv(), other.recv()
            time.sleep(30 if copies else 0.5)
        return "done"

    cap = 200 + (psutil.Process().memory_info().rss >> 20) + 50
    assert jobs.run_one("sharing", partial(work, copies=False), None, cap) == "done"
    with pytest.raises(Undecided, match="memory passed the cap"):
        jobs.run_one("copying", partial(work, copies=True), None, 550)
