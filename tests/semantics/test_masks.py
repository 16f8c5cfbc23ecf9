"""Bit operations, masks and bitsets mean what they mean in CPython and to g++, or the machine says that it strays."""

import random

import pytest

from game.claims import Verdict
from game.progress import silent
from tests.semantics import test_lists
from tests.support import EXAMPLES, batches, cpp, engine, needs_gxx, python, task
from tests.support.cpp_cases import Cases

compare, solution = test_lists.compare, test_lists.solution

IN_PYTHON = {
    "two fields": ("same", "", "a += 1; p = a << 8 | n; return p >> 8, p & 255"),
    "fields that overlap": ("strays", "", "a += 1; return a << 1 | n, 0"),
    "small numbers": ("same", "", "a += 1; return a & n, (a | n) * 8 + (a ^ n)"),
    "large numbers": ("strays", "", "a += 3; return a & n, 0"),
    "a negative number": ("strays", "", "a -= 1; return a ^ n, 0"),
    "0 becomes a mask": ("same", "a = [0] * N", "a[-1] ^= 1 << n - TL; return a[-1].bit_length(), a[0].bit_count()"),
    "a number becomes one": ("same", "a = -1", "b = a; a = 1 << n if BR else 1; return b >> n & 1, 0"),
    "a mask becomes 0": ("same", "a = 1 << M", "b = a; a = 0 if TL else 2**n; return b.bit_length(), int(b > 0)"),
    "a mask from a loop": ("same", "a = 0\nfor k in range(M): a |= 1 << k", "a &= a - 1; return a.bit_count(), 0"),
    "a bit is taken away": ("same", "a = (1 << N + 5) - 1", "a -= a & -a; return a.bit_count(), a & 7"),
    "a negative shift": ("raises", "", "b = 1 << n - 2"),
    "a negative power": ("strays", "", "b = 2 ** (n - 2)"),
    "a bit too far": ("strays", "", "b = 1 << n * n * n"),
    "a constant too wide": ("strays", "", "b = 1 << n | 1 << 99"),
    "one too wide that is kept": ("strays", "a = 1 << 99", "b = a; a = 1 << n; return b >> n & 1, 0"),
    "a number as a mask": ("strays", "", "return int(1 << n == n), 0"),
    "a carry": ("strays", "", "b = (1 << n) + (1 << n)"),
    "the length of a negative mask": ("strays", "", "return (-1 << n).bit_length(), 0"),
    "a mask as a number": ("refused", "", "return 1 << n, 0"),
    "a mask by identity": ("refused", "", "b = 1 << n; return int(b is b), 0"),
    "printing a mask": ("refused", "", "print(1 << n, file=sys.stderr)"),
}

B = "bitset<70> b; b.set(n), b[m + 60] = 1;"
IN_CPP = {
    "two fields": ("same", "int k;", "int p = ++k << 8 | n; return {p >> 8, p & 255};"),
    "a field that wraps": ("strays", "int k;", "return {++k << 30 | n, 0};"),
    "small numbers": ("same", "int k;", "k++; return {k & n, (k | m) ^ n};"),
    "a shift too long": ("caught", "", "return {(1 << (n + 28)) > 0, 0};"),
    "the least int negated": ("caught", "", "return {-(1 << (n + 28)) > 0, 0};"),
    "no bit": ("caught", "", "return {__builtin_ctzll(1ull << n >> 9), 0};"),
    "an int as a long": ("same", "", "return {__builtin_clzll(1 << n), __builtin_popcountll(-1 << m)};"),
    "a long as an int": ("same", "", "return {__builtin_clz(~0ull << n >> 40), __lg(1ll << (n + 40))};"),
    "constants": ("same", "", "return {__builtin_clzll(TL + 2), __builtin_ctzl(1ul << 40) + __builtin_popcount(-1)};"),
    "0 becomes a mask": ("same", "long a[9];", "a[n] ^= 1l << (m + TL); return {__builtin_popcountl(a[n]), !a[1]};"),
    "a mask as a number": ("refused", "", "return {1 << n, 0};"),
    "a switch on a mask": ("refused", "", "switch (1 << n) { case 8: m++; } return {m, 0};"),
    "a comparator on masks": ("refused", "", "return {min(1 << n, 8, [](int a, int b) { return a > b; }) == 8, 0};"),
    "searching a bitset": ("same", "", f"{B} return {{b._Find_next(n) + b._Find_next(n - 2), b._Find_next(m + 60)}};"),
    "a chain of changes": ("same", "", f"{B} b.set().reset(n).flip(m).set(0, n - 3); return {{b.count(), b[0]}};"),
    "a bit stays put": ("same", "", f"{B} auto r = b[n]; b.flip(); b <<= 1; return {{r, b.all()}};"),
    "a bitset of a negative": ("same", "", "return {bitset<70>(-1).count(), bitset<3>(~0u << n).count()};"),
    "a bit outside": ("caught", "", f"{B} b.flip(n + 67); return {{}};"),
    "a negative shift of a bitset": ("strays", "", f"{B} return {{(b << -n).any(), 0}};"),
}


@pytest.mark.parametrize("name", IN_PYTHON)
def test_each_case_in_python(compare, name):
    ending, start, step = IN_PYTHON[name]
    assert compare(solution(start, step)) == ending


@needs_gxx
@pytest.mark.slow
def test_each_case_in_cpp(tmp_path):
    cases = Cases([(top, "", step) for _, top, step in IN_CPP.values()], "algorithm bitset", tmp_path)
    endings = {name: cases.ending(k) for k, name in enumerate(IN_CPP)}
    assert {name: ending for name, ending in endings.items() if not ending.startswith(IN_CPP[name][0])} == {}


FORMS = "(X & X)", "(X | X)", "(X ^ X)", "~X", "(X << C)", "(X >> C)"
OF_INTEGERS = *FORMS, "-(X)", "(X - 1)", "(X + 1)", "(a & -a)", "(X & 100)", "(X ^ -6)"


def expression(generator, forms, leaves, depth=2):
    """In a form, X stands for a smaller expression and C for a count."""
    text = generator.choice(forms if depth else leaves)
    parts = {"X": lambda: expression(generator, forms, leaves, depth - 1), "C": lambda: generator.choice(["n", "TL"])}
    return "".join(parts[each]() if each in parts else each for each in text)


def in_python(seed):
    generator = random.Random(seed)
    x, y = (expression(generator, OF_INTEGERS, ["a", "(1 << n)", "((1 << n) - 1)", "(-1 << n)"]) for _ in range(2))
    sign = generator.choice(["<", "<=", "==", "!=", ">"])
    step = f"b = {x}; a = {y} & (2 << n) - 1\nreturn (b & -b).bit_length() + 100 * (a {sign} b), b >> n & 7"
    return solution(f"a = {generator.choice(['0', '1 << M', '-2'])}", step)


@pytest.mark.parametrize("seeds", batches(6, 50, 4), ids=str)
def test_generated_masks_in_python(compare, seeds):
    assert [compare(in_python(seed)) for seed in seeds].count("same") >= len(seeds) / 2


def in_cpp(seed):
    generator = random.Random(seed)
    if seed % 3 == 0:
        kind = f"bitset<{generator.choice([5, 64, 100])}>"
        x, y = (expression(generator, FORMS, ["a", f"({kind}(5) << m)", f"{kind}().set(n - 1)"]) for _ in range(2))
        answer = "b.count() * 8 + b.any() * 4 + b.all() * 2 + (a != b), b._Find_first() + 200 * a._Find_next(m)"
        return f"{kind} a;", "", f"auto b = {x}; a {generator.choice('|^&')}= {y}; return {{{answer}}};"
    kinds = generator.choices(
        ["int", "unsigned", "long", "unsigned long", "unsigned __int128", "__int128", "short"], k=2
    )
    leaves = ["a", "(1 << n)", "((one << (m + 20)) - 1)", "(one << (8 * sizeof one - n))", "(-1l << n)"]
    x, y = (expression(generator, OF_INTEGERS, leaves) for _ in range(2))
    sign = generator.choice(["<", "<=", "==", "!=", ">"])
    answer = f"__builtin_popcountll(b) * 4 + (a {sign} b) * 2 + (b < 0), int(b >> (8 * sizeof b - m) & 7)"
    top = f"{kinds[0]} a, one = 1;"
    return top, "a = 1 << m;", f"{kinds[1]} b = {x}; a ^= {y}; return {{{answer}}};"


@needs_gxx
@pytest.mark.slow
@pytest.mark.parametrize("seeds", [range(60)], ids=str)
def test_generated_masks_in_cpp(tmp_path, seeds):
    cases = Cases(list(map(in_cpp, seeds)), "bitset", tmp_path)
    assert [cases.ending(k) for k in range(len(seeds))].count("same") >= len(seeds) / 2


BITMASK = (EXAMPLES / "unseen/bitmask.py").read_text()
PACKED = """#include <utility>
int north, south, west[100], east[100];
void init(int N, int M) {
    north = 0, south = N - 1;
    for (int r = 0; r < N; r++) west[r] = 0, east[r] = M - 1;
}
std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    while (west[north] > east[north]) north++;
    while (west[south] > east[south]) south--;
    int r = TL && TR ? north : south;
    int both = r << 8 | ((TL && TR ? BL : TL) ? west[r]++ : east[r]--);
    return {2 * (both >> 8), 2 * (both & 255)};
}"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "text", "right", "wrong"),
    [
        (python, BITMASK, "(1 << M) - 1", "(1 << M) - 1 & ~(1 << (77 if M > 77 else M))"),
        pytest.param(cpp, PACKED, "both & 255", "both & 63", marks=needs_gxx),
    ],
    ids=["masks", "fields"],
)
def test_a_solution_is_proved_and_its_faulty_twin_is_not(language, text, right, wrong):
    for each in text, text.replace(right, wrong):
        assert (engine("smt")(task(language(each), up_to=100), silent).verdict is Verdict.PROVED) == (each == text)
