"""Sets and maps that loops fill hold what they hold in CPython and to g++."""

import random

import pytest

from game.claims import Verdict
from game.progress import silent
from semantics.machine.machine import Loop, nested
from tests.semantics import test_lists
from tests.support import batches, cpp, engine, machine_of, needs_gxx, python, task, thorough
from tests.support.cpp_cases import Cases

compare, solution = test_lists.compare, test_lists.solution
ROWS_OF_SETS = "a = {}\nfor r in range(N):\n    a[r] = set()\n    for k in range(M): a[r].add(k + r)"

IN_PYTHON = {
    "a dict of sets": ("same", ROWS_OF_SETS, "a[n - 1].discard(n - TL); return len(a[0]), len(a[n - 1])"),
    "an entry that the next round reads": (
        "same",
        "a = {r: 1 for r in range(N)}\nfor r in range(1, N): a[r] = a[r - 1] + 2",
        "return a[n - 1], 0",
    ),
    "a member that the next round finds": (
        "same",
        "a = {r for r in range(1)}\nfor r in range(N):\n    if r in a: a.add(r + 1)",
        "return len(a), 0",
    ),
    "a table made in a loop": ("same", "", "while a < n: a += list({90: 1, 80: 2}.values())[0]\nreturn a, 0"),
    "two fields": (
        "same",
        "a = {9 * r - k for r in range(N) for k in range(M)}",
        "return min(a), int(9 * TL - 1 in a)",
    ),
    "fields that overlap": ("strays", "a = {3 * r + k for r in range(N) for k in range(M)}", "return len(a), 0"),
    "a sum as a key": ("refused", "a = {r + k for r in range(N) for k in range(M)}", ""),
}


@pytest.mark.parametrize("name", IN_PYTHON)
def test_each_case_in_python(compare, name):
    ending, start, step = IN_PYTHON[name]
    assert compare(solution(start, step)) == ending


def test_filling_a_dict_of_sets_needs_no_invariant():
    machine = machine_of(python(solution(ROWS_OF_SETS, "")))
    assert not any(isinstance(each, Loop) for each in nested(machine.init.body))


@pytest.mark.parametrize("seeds", batches(2, 30, 1), ids=str)
def test_generated_keys_of_two_fields(compare, seeds):
    def program(seed):
        pick = random.Random(seed).choice
        key = f"{pick([9, -9, 12, 1, -2])} * r + {pick([1, -1, 2, -20, 11])} * k + {pick(['0', 'N', '-7'])}"
        start = f"a = {{{key} for r in range({pick([0, -1])}, N) for k in range({pick([0, 1, -1])}, M)}}"
        step = "a.discard(max(a, default=0) - TL); return len(a), sum(k for k in range(-n * 9, n * 9) if k in a)"
        return solution(start, step)

    assert [compare(program(seed)) for seed in seeds].count("same") >= len(seeds) / 4


STATEMENTS = [
    *["s[i].insert(j);", "s[j].insert(i);", "s[i].insert(s.count(i) + j);", "if (j) s[i].insert(j);", "s[n];"],
    *["q[i] = j;", "q[j] = i;", "q[i]++;", "q[j] += q.count(j + 1);", "q[m] = q.size();", "if (q.count(i)) q[j] = 5;"],
    *["d[i].push_back(j);", "d[i].push_back(q[i]);", "if (j == 2) break;", "if (i > j) continue;", "q.erase(i);"],
    *["t += s.count(i);", "if (d.empty()) t++;", "q.insert({i, 4});", "if (j == 1) q[i + 1] = 3;"],
]


def in_cpp(seed):
    generator = random.Random(seed)
    body = " ".join(generator.choices(STATEMENTS, k=generator.choice([1, 2, 2, 3])))
    start = f"for (int i = 0; i < n; i++) for (int j = {generator.choice([0, 0, 0, 1])}; j < m; j++) {{ {body} }}"
    sizes = "s.size() + 10 * q.size() + 100 * d.size() + 1000 * t"
    step = f"int k = {sizes}, x = q[n - 1]; x += 10 * s[n - 1].size(); return {{k, x + 100 * d[n - 1].size()}};"
    return "map<int, set<int>> s; map<int, int> q; map<int, vector<int>> d; int t;", start, step


@needs_gxx
@pytest.mark.slow
@pytest.mark.parametrize("seeds", [range(20), thorough(range(20, 60))], ids=str)
def test_generated_fills_in_cpp(tmp_path, seeds):
    cases = Cases(list(map(in_cpp, seeds)), "map set vector", tmp_path)
    assert [cases.ending(k) for k in range(len(seeds))].count("same") >= len(seeds) / 2


@needs_gxx
@pytest.mark.slow
def test_operands_in_any_order_may_not_find_what_one_of_them_adds(tmp_path):
    steps = [f"map<int, int> q; return make_pair(q.count({key}), q[{key}]);" for key in ("1", "n")]
    cases = Cases([("", "", step) for step in steps], "map", tmp_path)
    assert all("order in which operands" in cases.ending(k) for k in range(len(steps)))


DEQUES = """#include <deque>
#include <map>
std::map<int, std::deque<int>> row;
int north, south;
void init(int N, int M) {
    north = 0, south = N - 1;
    for (int r = 0; r < N; r++) for (int c = 0; c < M; c++) row[r].push_back(c);
}
std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    while (row.at(north).empty()) north++;
    while (row.at(south).empty()) south--;
    int r = TL && TR ? north : south, is_west = TL && TR ? BL : TL;
    int c = is_west ? row.at(r).front() : row.at(r).back();
    if (is_west) row.at(r).pop_front(); else row.at(r).pop_back();
    return {2 * r, 2 * c};
}"""
FIELDS = """
def init(N, M):
    global free
    free = {r * 1000 + c for r in range(N) for c in range(M)}

def receive_block(TL, TR, BL, BR):
    down, right = (-1, 1 - 2 * BL) if TL and TR else (1, 1 - 2 * TL)
    best = max(free, key=lambda k: (down * (k // 1000), right * (k % 1000)))
    free.remove(best)
    return best // 1000 * 2, best % 1000 * 2
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "text", "right", "wrong"),
    [pytest.param(cpp, DEQUES, "c < M;", "c < M - (M == 70);", marks=needs_gxx), (python, FIELDS, "1000", "99")],
    ids=["deques", "fields"],
)
def test_a_solution_is_proved_and_its_faulty_twin_is_not(language, text, right, wrong):
    for each in text, text.replace(right, wrong):
        assert (engine("smt")(task(language(each), up_to=100), silent).verdict is Verdict.PROVED) == (each == text)
