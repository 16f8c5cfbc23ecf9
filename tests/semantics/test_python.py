import random
from collections import Counter

import numpy as np
import pytest

from game.errors import InputError, Undecided
from game.tiling.rules import BLOCKS
from hosts.automaton import Fault
from hosts.vectorised import MachineAutomaton, TooWide
from tests.support import ROWS, batches, edited, flat_of, python
from tests.support.programs import program


def real_step(names, block):
    try:
        row, column = names["receive_block"](*block)
        return row + 0, column + 0
    except Exception:
        return None


def array_step(automaton, state, block):
    try:
        rows, columns, states = automaton.step(np.array(state, np.int64).reshape(-1, 1), block)
    except Fault:
        return None
    return (rows[0], columns[0]), tuple(states[:, 0])


@pytest.mark.parametrize("seeds", batches(12, 38, 3), ids=str)
def test_generated_programs_mean_what_they_mean_in_cpython(seeds):
    seen = Counter()
    for seed in seeds:
        source, generator = python(program(seed)), random.Random(seed)
        machine = flat_of(source)
        for _ in range(3):
            n, m = generator.randint(1, 5), generator.randint(1, 5)
            names = {}
            exec(source.data, names)
            names["init"](n, m)
            state, player, automaton = machine.first_state(n, m), machine.player(n, m), MachineAutomaton(machine)
            automaton.start(n, m)
            for block in generator.choices(BLOCKS[seed % 12 :][:4], k=5):
                expected, answer = real_step(names, block), player(state, block)
                assert (answer and answer[0]) == expected, source.data.decode()
                try:
                    assert array_step(automaton, state, block) == answer, source.data.decode()
                except (TooWide, OverflowError):
                    seen["too wide"] += 1
                seen["raised" if answer is None else "moved"] += 1
                if answer is None or max(map(abs, answer[1]), default=0) > 1 << 64:
                    break
                state = answer[1]
    assert seen["moved"] > 80 and seen["raised"] > 8 and seen["too wide"] < seen["moved"] / 4


BODY = "def init(N, M):\n    pass\ndef receive_block(TL, TR, BL, BR):\n    {}\n    return 0, 0\n"
WHOLE = BODY.format("pass")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (BODY.format("x = 1 / 2"), 4),
        (BODY.format("x = 0.5"), 4),
        (BODY.format("x = TL << init"), 4),
        (BODY.format("x = 2 ** -1"), 4),
        (BODY.format("x = (1,) < (2, 3)"), 4),
        (BODY.format("x = TL is TR"), 4),
        (BODY.format("x = TL.real"), 4),
        (BODY.format("x = 10 ** 1000"), 4),
        (BODY.format("x = yield"), 4),
        (BODY.format("assert True, (yield)"), 4),
        (BODY.format("receive_block(0, 0, 0, 0)"), 4),
        (BODY.format("if False: yield"), 3),
        (BODY.format("global receive_block; receive_block = 1"), 3),
        (BODY.format("x = None | int"), 4),
        pytest.param(WHOLE + f"if 0x{'f' * 4000}: pass", 6, id="huge literal"),
        (WHOLE + "import antigravity", 6),
        (WHOLE + "globals()", 6),
        (WHOLE + "x = 1 // 0", 6),
        (WHOLE + "__name__ = 1", 6),
        (WHOLE + "del init", 6),
        (WHOLE + "init.x = 1", 6),
        (WHOLE + "x: exit() = 1", 6),
        (WHOLE + "def f(x=exit()): pass", 6),
        (WHOLE + "def f(x: missing): pass", 6),
        (WHOLE + "def f(x: None | None): pass", 6),
        (WHOLE + "@exit\ndef f(): pass", 7),
        (WHOLE + "class A(int): pass", 6),
        (WHOLE + "class A:\n    x = exit()", 7),
        (WHOLE + "class A:\n    def __bool__(self): return False", 7),
        (WHOLE + "if __name__ == '__main__':\n    pass\nelse:\n    init = 0", 6),
    ],
)
def test_anything_else_is_refused_by_line(text, line):
    with pytest.raises(Undecided, match=f"^line {line}: "):
        flat_of(python(text))


def test_a_docstring_that_python_cannot_store_is_refused():
    """From 3.13 the compiler rejects it, and before that the class statement raises."""
    with pytest.raises((Undecided, InputError), match=r"line 7|surrogate"):
        flat_of(python(WHOLE + "class A:\n    '\\udc80'"))


@pytest.mark.parametrize("owner", ["A", "_A", "A_", "_"])
@pytest.mark.parametrize("declared", ["__x", "__x__", "_A__x"])
@pytest.mark.parametrize("variable", ["_A__x", "_A___x", "_A__x__"])
def test_a_private_name_after_global_is_mangled(owner, declared, variable):
    text = f"{variable} = 0\nclass {owner}:\n    def f(self):\n        global {declared}\n        {variable} = 2\n"
    text += BODY.format(f"{owner}().f(); return {variable}, 0")
    exec(text, names := {})
    assert flat_of(python(text)).moves(1, 1, BLOCKS[:1]) == [real_step(names, BLOCKS[0])]


def test_a_later_definition_replaces_an_earlier_one():
    machine = flat_of(python(WHOLE + "def other(a, b, c, d): return 4, 6\nreceive_block = other"))
    assert machine.player(1, 1)((), BLOCKS[0]) == ((4, 6), ())


@pytest.mark.parametrize(
    "statement", ["x = x", "x = missing", "init()", "init(1, N=2)", "a, b = TL", "return 1, 2, 3", "TL()"]
)
def test_errors_are_raised_not_refused(statement):
    assert flat_of(python(BODY.format(statement))).player(1, 1)((), BLOCKS[0]) is None


def test_code_that_is_never_called_may_be_anything():
    extra = "def main():\n    print([x for x in input()])\n\nif __name__ == '__main__':\n    main()\n\ndef init("
    assert flat_of(edited("def init(", extra)) == flat_of(ROWS)


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"def f{i}(x): return f{i + 1}(x) + f{i + 1}(x + 1) + f{i + 1}(x + 2)\n" for i in range(18))
        + "def f18(x): return x\n"
        + BODY.format("f0(TL)"),
        BODY.format("x = (TL, TL)" + "; x = (x, x)" * 60),
        BODY.format("x = 3" + "; x = x * x" * 60),
        BODY.format("x = " + " + ".join(["TL"] * 20_000)),
    ],
    ids=["calls", "tuples", "numbers", "depth"],
)
@pytest.mark.slow
def test_code_that_unfolds_without_end_is_refused(text):
    with pytest.raises((Undecided, InputError)):
        flat_of(python(text))


def test_a_syntax_error_is_bad_input():
    with pytest.raises(InputError, match="line 2"):
        flat_of(python("x = 1\nreturn 2"))
