"""Python solutions that must be run: no hiding place for state may lead to a proof."""

import os
import signal
import threading
from textwrap import indent

import pytest

from game.claims import Verdict
from game.errors import InputError, Undecided
from game.progress import silent
from hosts.blame import judged_game
from hosts.hosted import HostedAutomaton
from hosts.python import environment, purity, snapshot
from hosts.setting import LENIENT, Limits
from semantics.source import shipped
from tests.support import blocks, engine, python, task

TEMPLATE = """
import math
{setup}

def init(N, M):
    global free
    free = [(2 * r, 2 * c) for r in range(N) for c in range(M)]

def receive_block(TL, TR, BL, BR):
{body}
    return free.pop(0 if TR * BR == 0 else -1)
"""


def solution(body="pass", setup=""):
    return python(TEMPLATE.format(setup=setup, body=indent(body, "    ")))


def verdict(body="pass", setup="", name="exhaustive", m=3, limits=LENIENT):
    try:
        outcome = engine(name)(task(solution(body, setup), 1, m, limits=limits), silent)
    except Undecided as reason:
        return Verdict.UNDECIDED, str(reason)
    return outcome.verdict, outcome.detail


# How to set the place up, to leave a mark in it, and to see the mark.
PLACES = {
    "global": ("x = 0", "globals()['x'] = 1", "x"),
    "nested list": ("x = [[0]]", "x[0][0] = 1", "x[0][0]"),
    "True for 1": ("x = [1]", "x[0] = True", "type(x[0]) is bool"),
    "negative zero": ("x = [0.0]", "x[0] = -0.0", "math.copysign(1, x[0]) < 0"),
    "aliasing": ("x = [[], []]", "x[1] = x[0]", "x[0] is x[1]"),
    "aliasing of tuples": ("x = [tuple([1]), tuple([1])]", "x[1] = x[0]", "x[0] is x[1]"),
    "aliasing of numbers": ("x = [int('99999'), int('99999')]", "x[1] = x[0]", "x[0] is x[1]"),
    "dict order": ("x = {1: 0, 2: 0}", "x[1] = x.pop(1)", "next(iter(x)) == 2"),
    "set order": ("x = set([0, 8])", "x.clear(); x.update([8, 0])", "next(iter(x)) == 8"),
    "set finger": ("x = set([1, 2])", "x.add(x.pop())", "x.pop() == 2"),
    "attribute": ("class A: pass\nx = A()", "x.a = 1", "hasattr(x, 'a')"),
    "slot": ("class A: __slots__ = 'a',\nx = A()", "x.a = 1", "hasattr(x, 'a')"),
    "class attribute": ("class A: a = 0", "A.a = 1", "A.a"),
    "list subclass": ("class A(list): a = 0\nx = A()", "x.a = 1", "x.a"),
    "function attribute": ("def f(): pass", "f.a = 1", "hasattr(f, 'a')"),
    "default argument": ("def f(x=[]): return x", "f().append(1)", "f()"),
    "closure": ("f = (lambda x: lambda: x)([])", "f().append(1)", "f()"),
    "bound method": ("f = [1, 2].pop", "f()", "f() == 1"),
    "generator": ("x = (i for i in range(9))", "next(x)", "next(x)"),
    "generator's stack": (
        "def g():\n    for _ in [0, 1, 2]: yield [_, _ := 0][0]\nx = g(); next(x)",
        "next(x)",
        "next(x) == 2",
    ),
    "generator's index": (
        "def g():\n    for _ in [0, 0, 0, 1]: yield _\nx = g(); next(x)",
        "next(x)",
        "next(x) + next(x)",
    ),
    "delegated index": ("def g(): yield from (0, 0, 0, 1)\nx = g(); next(x)", "next(x)", "next(x) + next(x)"),
    "expression's index": ("x = (k for k in [0, 0, 0, 1]); next(x)", "next(x)", "next(x) + next(x)"),
    "iterator": ("x = iter([0, 1, 1])", "next(x)", "next(x)"),
    "dict iterator": ("x = iter({0: 0, 1: 0})", "next(x)", "next(x)"),
    "count": ("import itertools\nx = itertools.count()", "next(x)", "next(x)"),
    "deque": ("from collections import deque\nx = deque([0, 1])", "x.rotate()", "x[0]"),
    "dataclass": ("from dataclasses import dataclass\n@dataclass\nclass A:\n    a: int\nx = A(0)", "x.a = 1", "x.a"),
    "cache": ("from functools import cache\nf = cache(lambda: [])", "f().append(1)", "f()"),
    "seeded random": ("import random\nrandom.seed(1)", "random.random()", "random.random() > 0.5"),
    "own generator": ("import random\nx = random.Random(1)", "x.random()", "x.random() > 0.5"),
    "array": ("import numpy\nx = numpy.zeros(2, int)", "x[0] = 1", "x[0]"),
    "array view": ("import numpy\ny = numpy.zeros(2, int)\nx = [y[:1]]", "x[0] = y[1:]", "y[1:].fill(1) or x[0][0]"),
    "bounded cache": (
        "from functools import lru_cache\nf = lru_cache(2)(lambda a: [a]); x = f(0); f(1)",
        "f(0)",
        "f(2) and f(0) is x",
    ),
    "library attribute": ("", "math.a = 1", "hasattr(math, 'a')"),
    "built-in": ("import builtins\nbuiltins.x = 0", "builtins.x = 1", "x"),
    "recursion limit": ("import sys", "sys.setrecursionlimit(5000)", "sys.getrecursionlimit() == 5000"),
}


def betrayal(mark, seen):
    """Marks the place after one first block, which moves like any other, and misplays later if the mark is there."""
    marking = f"if len(free) == 3 and (TL, TR, BL, BR) == (1, 0, 1, 0):\n    {mark}"
    return f"{marking}\nif len(free) == 1 and ({seen}):\n    return 1, 1"


@pytest.mark.slow
@pytest.mark.parametrize("place", PLACES)
def test_states_that_differ_anywhere_are_not_merged(place):
    setup, mark, seen = PLACES[place]
    assert verdict(betrayal(mark, seen), setup)[0] is Verdict.REFUTED
    assert verdict(betrayal("pass", seen), setup)[0] is Verdict.PROVED


@pytest.mark.parametrize("name", ["exhaustive", "minimax"])
@pytest.mark.parametrize(
    ("setup", "body", "cause"),
    [
        ("import time\nunused = time.time()", "pass", "clock"),
        ("from datetime import datetime", "datetime.now()", "datetime"),
        ("import random\nunused = random.Random()", "pass", "entropy"),
        ("import random", "random.randint(0, 1)", "entropy"),
        ("import os", "os.urandom(1)", "entropy"),
        ("import os", "os.environ.get('X')", "os.environ"),
        ("import sys", "sys.stdin.readline()", "standard input"),
        ("import abc\nclass A(abc.ABC): pass", "A.register(int)", "registry"),
        ("", "x = set(); x.add('a'); x.add('b'); x.pop(); x.pop()", "set"),
        ("", "list({'a': 0, 'b': 0}.keys() - [])", "set"),
        ("import random", "random.seed(str(object()))", "entropy"),
        ("import numpy", "numpy.array('now', 'datetime64[s]')", "clock"),
        ("import typing", "typing.NewType.a = TL", "changes the library"),
        ("from dataclasses import *", "field.a = TL", "changes the library"),
        ("", "id(free)", "`id`"),
        ("from os import getpid", "getpid()", "os.getpid"),
        ("from os import getpid as a, getpid as b", "b()", "os.getpid"),
        ("from os import getpid", "globals()['get' + 'pid']()", "os.getpid"),
        ("from os import getpid\nimport os", "os.getpid()", "os.getpid"),
        ("import io", "io.TextIOWrapper(io.BytesIO())", "io.BytesIO"),
        ("__del__ = 0\nclass A:\n    __del__ = lambda self: 0", "pass", "__del__"),
        ("import time\nclass A:\n    now = time.monotonic", "A().now()", "clock"),
        ("import os\nclass A:\n    draw = os.urandom", "A().draw(1)", "entropy"),
        ("import random\nclass A(random.SystemRandom): pass", "A().random()", "entropy"),
        ("class A:\n    number = id", "A().number(0)", "`id`"),
        ("", "hash('a')", "hashes text"),
        ("", "next(iter({'a', 'b'}))", "set"),
        ("", "x = set(); x.add(str(0))", "set"),
        ("", "open('/dev/null').close()", "`open`"),
        ("", "init.__globals__", "__globals__"),
        ("import collections", "collections.Counter.a = TL", "changes the library"),
    ],
)
def test_what_reaches_outside_is_never_proved(name, setup, body, cause):
    result, detail = verdict(body, setup, name, m=2)
    assert (result, cause in detail, "no loss" in detail) == (Verdict.UNDECIDED, True, True), detail


def test_a_solution_that_draws_on_entropy_can_still_be_refuted():
    assert verdict("random.shuffle(free)", "import random, time\nrandom.seed(time.time())")[0] is Verdict.REFUTED


def test_printing_and_unused_imports_disturb_nothing():
    body = "print(TL); print(TR, file=sys.stderr); sys.stdout.write('x'); 'a' in {'a', 'b'}"
    setup = "import abc, os, random, sys, time\ninput = sys.stdin.buffer.readline\n"
    setup += "class A(abc.ABC):\n    @abc.abstractmethod\n    def f(self): pass"
    remark = "; but it writes to standard output, which fails at the contest"
    assert verdict(body, setup) == (Verdict.PROVED, "3,375 sequences in 7 states" + remark)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("raise KeyError(7)", "raised KeyError at line 11: 7"),
        ("exit(3)", "SystemExit"),
        ("import sys; sys.stderr.write((1, 2))", "TypeError"),
        ("import sys; sys.stdout.buffer.write('text')", "TypeError"),
        ("import os; os._exit(0)", "exited with status 0"),
        ("import os; os.abort()", "crashed"),
        ("while True: pass", "hung"),
        ("bytearray(1 << 40)", "MemoryError"),
        ("return 0.0, 0", "not a pair of integers"),
        ("return 0, 10**30", "far outside"),
    ],
)
def test_a_fault_is_a_loss_with_its_cause(body, cause):
    result, detail = verdict(f"if len(free) == 2 and BR:\n    {body}", limits=Limits(call_seconds=0.3))
    assert (result, "at block 2" in detail, cause in detail) == (Verdict.REFUTED, True, True), detail


@pytest.mark.parametrize(
    ("setup", "body"),
    [
        ("import sys\nsys.stdout.reconfigure(line_buffering=True)", "sys.stderr.buffer.write(b''); sys.stdin.isatty()"),
        (
            "from random import *\nfrom time import time\nimport copy\ntb_side = Random(1)",
            "copy.deepcopy(tb_side), __file__",
        ),
        ("import dataclasses, typing\n@dataclasses.dataclass\nclass A:\n    a: 'typing.ClassVar[int]'", "A()"),
        ("__author__ = 'me'\n__version__: str = '2'", "__author__ + __version__"),
        ("from decimal import Decimal as D\nfrom io import StringIO\nfrom sys import stdin", "pass"),
        ("import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach(), 'ascii')", "print(TL, file=sys.stdout)"),
        pytest.param("", "if TL == 2: pass\n" + "elif TL == 3: pass\n" * 600, id="600 branches"),
        pytest.param("seen = set()", "if TL == 2: pass\n" + "elif TL == 3: len(seen)\n" * 600, id="with a set"),
        ("from numpy import argmax, minimum, ndarray\nfrom operator import itemgetter\nkey = itemgetter(0)", "pass"),
    ],
)
def test_ordinary_idioms_are_proved_and_merged(setup, body):
    remark = "; but it writes to standard output, which fails at the contest" * ("sys.stdout.detach()" in setup)
    assert verdict(body, setup) == (Verdict.PROVED, "3,375 sequences in 7 states" + remark)


def test_our_clock_neither_races_ahead_nor_stands_still():
    body = "assert time.time() - start < 1\nwhile len(free) == 1 and time.time() - start < 0.1: sum(range(10**5))"
    source = solution(body, "import time\nstart = time.time()")
    with HostedAutomaton(source) as program:
        assert program.play(1, 5000, [0] * 5000).failure is None


def test_a_missing_library_is_bad_input_and_no_loss():
    with pytest.raises(InputError, match="No module named 'missing'"):
        verdict(setup="import missing")


def test_our_own_start_up_is_not_charged_to_the_solution():
    table = f"TABLE = {[number % 10 for number in range(150_000)]}"
    assert judged_game(solution(setup=table), 1, 2, blocks("0000 0000"), Limits(call_seconds=0.1)).loss is None


def test_a_solution_that_gets_no_processor_has_not_hung():
    source = solution("os.kill(os.getpid(), signal.SIGSTOP)", "import os, signal")
    with HostedAutomaton(source, limits=Limits(call_seconds=0.3, idle_seconds=0.3)) as program:
        # Stopped, like starved, is neither running nor asleep.
        threading.Timer(0.8, lambda: os.kill(program._host._process.pid, signal.SIGCONT)).start()
        assert program.play(1, 1, [0]).failure is None


@pytest.mark.slow
def test_one_that_sleeps_for_ever_has():
    source = solution("time.sleep(999)", "import time")
    assert "hung" in judged_game(source, 1, 1, blocks("0000"), Limits(call_seconds=0.3, idle_seconds=0.3)).loss.reason


def test_a_solution_that_is_killed_from_outside_has_not_lost():
    assert "stopped from outside" in verdict("os.kill(os.getpid(), 9)", "import os")[1]


def test_a_loss_that_only_our_instruments_cause_is_no_refutation():
    result, detail = verdict("assert type(time.time) is type(len)", "import time")
    assert (result, "only while we watch it" in detail) == (Verdict.UNDECIDED, True)


def test_nor_is_a_win_that_only_they_cause_a_proof():
    result, detail = verdict("sys.stdout.flush(TL)", "import sys")
    assert (result, "without our instruments it raised TypeError" in detail) == (Verdict.UNDECIDED, True)


@pytest.mark.parametrize("state", ["{1}", "(i for i in ())"])
def test_an_untested_python_gets_no_snapshot_of_sets_and_generators(monkeypatch, state):
    compiled = purity.compile_solution(f"x = {state}".encode(), pytest.fail)
    exec(compiled.code, (module := environment.Environment(pytest.fail, compiled)).names)
    assert bool(snapshot.Snapshots(compiled, pytest.fail).snapshot(module)) == snapshot.is_tested_python()
    monkeypatch.setattr(snapshot, "NEWEST_TESTED_PYTHON", (3, 10))
    assert snapshot.Snapshots(compiled, pytest.fail).snapshot(module) is None


def test_on_an_untested_python_the_main_job_does_not_wait_for_real_states_to_merge(monkeypatch):
    monkeypatch.setattr(snapshot, "NEWEST_TESTED_PYTHON", (3, 10))
    outcome = engine("exhaustive")(task(shipped(), 2, 3), silent)
    assert (outcome.verdict, outcome.is_by_running) == (Verdict.PROVED, False)


RARELY = "if len(free) == 1 and seen == [(1, 0, 1, 0), (0, 1, 1, 0)]:\n    {}\nseen.append((TL, TR, BL, BR))"
REWRAP = "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='{}')\n"


@pytest.mark.parametrize(
    ("setup", "rare", "cause"),
    [
        ("from os import getpid as _A__f\nclass A:\n    def odd(self): return __f() % 1", "A().odd()", "os.getpid"),
        ("io.TextIOWrapper(sys.stdout.buffer)", "print(TL)", "standard stream"),
        (REWRAP.format("utf-8") * 2, "print(TL)", "standard stream"),
        ("sys.stdout.detach()", "print(TL)", "standard stream"),
        (REWRAP.format("ascii"), "print('\\xe9')", "encoding"),
        ("sys.stdout.reconfigure(encoding='ascii')", "print('\\xe9')", "encoding"),
    ],
)
def test_a_stand_in_hides_nothing_on_a_path_that_no_sample_takes(setup, rare, cause):
    """With the real library, each of these reads the process number or raises."""
    result, detail = verdict(RARELY.format(rare), f"import io, sys\nseen = []\n{setup}")
    assert (result, cause in detail) == (Verdict.UNDECIDED, True), detail


def test_a_stream_that_is_rewrapped_as_utf_8_prints_anything():
    assert verdict("print('\\xe9')", "import io, sys\n" + REWRAP.format("UTF-8"))[0] is Verdict.PROVED
