"""Each kind of term that inference takes from a file proves a solution, and no twin that loses only when large."""

from dataclasses import replace

import pytest

from game.claims import Claim
from game.progress import silent
from proofs.inference.inferring import Inferred, infer
from semantics.source import read_source
from tests.support import EXAMPLES, ROOT, needs_gxx, task
from tests.support.everyday import failing

OWN, UNSEEN = ROOT / "tests/support/solutions", EXAMPLES / "unseen"
SHAPES = {
    "a count of a row": (OWN / "turn_marks.py", "left[r] -= 1", "left[r] -= 1 + (r == 40)"),
    "a list that shrinks": (OWN / "list_min_remove.py", "    free.remove(", "    if r != 40:\n        free.remove("),
    "a flat table": (UNSEEN / "flat_find.py", "    W = M", "    W = min(M, 40)"),
    "a counter of places": (UNSEEN / "mirror_counters.py", "S.cnt[k] += 1", "S.cnt[k] += 1 + (j == 40)"),
    "a best score": (UNSEEN / "staircases.py", "if L[i] >= R[i]:", "if L[i] >= R[i] or i == 40:"),
    "a best slot": (OWN / "best_2d.py", "d < best[0]", "d < best[0] or c == 40"),
    "a best row": (OWN / "best_index.cpp", "f(i) < f(b)", "f(i) < f(b) || i == 40"),
    "a best position": (UNSEEN / "cpp/farthest_free_slot_brute.cpp", "val > best", "val > best || i == 400"),
    "an index that falls": (OWN / "index_walks_down.cpp", "N * M - 1", "N * M - 1 - (M == 40)"),
    "marks over a blank": (OWN / "marks_over_blank.cpp", "= 1 + 2 * low", "= 1 + 5 * (r == 40) + 2 * low"),
    "the size of a list": (OWN / "size_cast_to_int.cpp", "(int)mine.size() > 1", "(char)mine.size() > 1"),
    "fields in one number": (OWN / "packed_shift.cpp", "both & 255", "both & 63"),
    "an array for a parameter": (OWN / "array_parameter.cpp", "west[100]", "west[99]"),
    "an array that is filled": (OWN / "array_count.cpp", "X[4][10005]", "X[4][9999]"),
}
CLAIM = Claim(up_to=100)


def is_proved(source):
    machine = task(source).translation.require_machine()
    found = infer(machine, [], CLAIM, False, False, silent)
    return isinstance(found, Inferred) and not failing(machine, found.invariant, CLAIM)


def cases(quick):
    for name, (path, old, new) in SHAPES.items():
        marks = [pytest.mark.slow] * (name not in quick) + [needs_gxx] * (path.suffix == ".cpp")
        yield pytest.param(read_source(str(path)), old.encode(), new.encode(), id=name, marks=marks)


@pytest.mark.parametrize(("source", "old", "new"), list(cases(quick=["a count of a row", "a best score"])))
def test_the_solution_is_proved(source, old, new):
    assert is_proved(source)


@pytest.mark.parametrize(("source", "old", "new"), list(cases(quick=[])))
def test_its_twin_is_not(source, old, new):
    assert old in source.data
    assert not is_proved(replace(source, data=source.data.replace(old, new)))
