"""Helpers that the tests share."""

import json
import random
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from itertools import product
from pathlib import Path
from textwrap import dedent

import pytest

from game.claims import Claim
from game.tiling.rules import Block, referee
from game.tiling.subtasks import SUBTASKS
from proofs.inference.hints import from_hints
from proofs.obligations.induction import induction
from semantics.front_ends import translate
from semantics.python.extraction import translate_python
from semantics.source import Language, Source
from verify.cli.main import run
from verify.engines.outcome import Task
from verify.engines.table import ENGINES

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
ROWS = Source("solution.py", Path(__file__).with_name("rows.py").read_bytes())
ROWS_IN_CPP = Path(__file__).with_name("rows.cpp").read_text()
needs_gxx = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")


def command(*words, module="verify", **options):
    options.setdefault("cwd", ROOT)
    return subprocess.run([sys.executable, "-m", module, *map(str, words)], capture_output=True, text=True, **options)


def run_here(*words):
    """The command's exit code and all that it printed, without the cost of starting Python."""
    with redirect_stdout(output := StringIO()), redirect_stderr(output):
        return run(list(map(str, words))), output.getvalue()


def command_json(*words, **options):
    done = command(*words, "--json", **options)
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


def batches(quick, size, count):
    """Seeds: a few for `make test`, and then so many batches, of which CI runs the first."""
    first, *later = (range(start, start + size) for start in range(quick, quick + size * count, size))
    return [range(quick), pytest.param(first, marks=pytest.mark.slow), *map(thorough, later)]


def thorough(*values):
    return pytest.param(*values, marks=pytest.mark.thorough)


def python(text):
    return Source("solution.py", dedent(text).encode())


def cpp(text):
    return Source("solution.cpp", text.encode(), Language.CPP)


def edited(*replacements):
    """The row strategy, with each old text replaced by the new text that follows it."""
    text = ROWS.data.decode()
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return Source("solution.py", text.encode())


def task(source, n=None, m=None, subtask=5, up_to=None, **options):
    return Task(source, Claim(SUBTASKS[subtask], (n, m) if n else None, up_to), translate(source), **options)


def engine(name):
    return ENGINES[name].run


def machine_of(source):
    return translate_python(source).machine


def flat_of(source):
    return translate_python(source).flat


def obligations_of(source, claim, word_bits=None):
    translation = translate_python(source)
    invariant = from_hints(translation.machine, translation.hints, claim, word_bits)
    return induction(translation.machine, invariant, claim, word_bits)


def blocks(text):
    return [Block(*map(int, word)) for word in text.split()]


def play_directly(source, n, m, sequence):
    """Run trusted test code in this process, with none of our machinery but the plain referee."""
    names, moves = {"__name__": "solution"}, []
    try:
        exec(source.data, names)
        names["init"](n, m)
        for block in sequence:
            row, column = names["receive_block"](*block)
            moves.append((row + 0, column + 0))
    except Exception:
        pass
    return referee(n, m, sequence, moves)


def random_games(count):
    generator = random.Random(1)
    for _ in range(count):
        n, m = generator.randint(1, 5), generator.randint(1, 9)
        moves = generator.sample(list(product(range(0, 2 * n, 2), range(0, 2 * m, 2))), n * m)
        if generator.random() < 0.3:
            moves[generator.randrange(n * m)] = generator.randint(-3, 2 * n + 2), generator.randint(-3, 2 * m + 2)
        yield n, m, generator.choices(SUBTASKS[generator.choice([3, 4, 5])].blocks, k=n * m), moves
