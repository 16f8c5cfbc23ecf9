"""Lists, loops, sets and closures mean what they mean in CPython, or the machine says that it does not know."""

import random
import sys
from textwrap import indent
from types import ModuleType

import pytest

from game.tiling.rules import BLOCKS
from semantics.front_ends import translate
from semantics.machine.compiled import NoMove, Runnable, Work
from semantics.machine.machine import Loop, nested
from tests.support import EXAMPLES, batches, list_programs, machine_of, python, run_here


@pytest.fixture
def compare(monkeypatch):
    """Play a few games with both, and say how they ended."""

    def play(text, n, m, blocks):
        module = ModuleType("solution")
        monkeypatch.setitem(sys.modules, "solution", module)  # Where a dataclass looks for its module
        try:
            exec(text, vars(module))
            module.init(n, m)
            for block in blocks:
                yield tuple(module.receive_block(*block))
        except Exception:
            yield None

    def ending(text):
        if not (machine := translate(python(text)).machine):
            return "refused"
        runnable, generator = Runnable(machine), random.Random(0)
        for n, m in (3, 4), (1, 1), (5, 2):
            blocks = generator.choices(BLOCKS, k=5)
            real = play(text, n, m, blocks)
            try:
                values = runnable.start(n, m, Work(10**5))
                for block in blocks:
                    move, values = runnable.step(values, block, Work(10**5))
                    assert move == next(real), text
            except NoMove as stop:
                assert not stop.is_known or next(real) is None, text
                return "raises" if stop.is_known else "strays"
        return "same"

    return ending


@pytest.mark.parametrize("seeds", batches(4, 32, 4), ids=str)
def test_generated_programs(compare, seeds):
    assert [compare(list_programs.program(seed)) for seed in seeds].count("same") >= 0.6 * len(seeds)


@pytest.mark.parametrize(
    "test",
    [
        "r < 2",
        "r >= 2 and c > 1",
        "2 < r <= M",
        "r < 9 and c >= -3",
        "2 * r < N and 3 * c > M - 4",
        "-2 * r < 1 - M",
        "r < 1 or c < 1",
        "r < c",
        "r < 2 < N",
    ],
)
def test_a_filter_that_may_pick_a_box(compare, test):
    listing = f"b = [r * 9 + c for r in range(N) for c in range(M) if {test}]"
    assert compare(solution(listing, "return len(b), b.pop() if b else -1")) == "same"


def solution(start, step, top=""):
    return f"""
import bisect, heapq, math, sys
from collections import defaultdict, deque, namedtuple
from dataclasses import dataclass
class Row: pass
@dataclass
class Box:
    held: int
def make(k): return lambda: k
def init(N, M):
    global n, a, b, c
    n, a, b, c = N, 1, Row(), Row()
{indent(start, "    ")}
def receive_block(TL, TR, BL, BR, calls=[0]):
    global a, b
{indent(step, "    ")}
    return 0, 0
{top}
"""


PAIR = """
from typing import NamedTuple
Plain = namedtuple("Plain", "u, v")
class Pair(NamedTuple):
    u: int
    count: int = 2
    def total(self): return self.u + self.count
"""
BAG = """
from dataclasses import field
@dataclass
class Bag:
    items: list[int] = field(default_factory=list)
    spare: int = field(default_factory=lambda: n)
class Space(object):
    u, v = w = 1, 2
    @classmethod
    def bump(cls): cls.u += cls.w[1]
"""
SWEEP = """
from itertools import product
def sweep(columns):
    count = 0
    for r in range(n):
        if r == 1: continue
        for k in columns:
            count += 1
            if (r + k + b) % 3: yield r, k + count
def pairs(k):
    yield 7, k
    yield from product(range(k), [5, 6])
    if k > 2: return
    yield 8, 8
def late():
    global b
    for k in range(9):
        yield k
        b += 1
"""
RELAY = """
def relay(total):
    global b
    b += 5
    while True:
        total += 1
        u, v = yield total, b
        {}
        total += u - v
"""
CRATE = """
from dataclasses import dataclass, field
@dataclass
class Crate:
    items: list[int] = field(default_factory=list)
    {}: int = 0
"""
SIDE = """
from enum import Enum, IntEnum, auto
class Side(Enum):
    LOW = 0, -1
    HIGH = "up"
class Turn(IntEnum):
    ONE = auto()
    TWO = auto()
"""
CASES = {
    "text from a block": ("same", "", "return {'1:0': 5, '0:1': 6}.get('%d:%d' % (TL, BR), 7), len('a%d' % -(TR + 9))"),
    "text from a truth": ("refused", "", "return len('%s' % (TL == 1)), 0"),
    "text from a number that varies": ("refused", "", "return len('%d' % n), 0"),
    "one value for all keys": ("same", "a = dict.fromkeys('xy', [N])", "a['x'][0] += 1; return a['y'][0], len(a)"),
    "shared rows": ("same", "a = [[0] * M] * N", "a[0][0] += 1; return a[-1][0], 0"),
    "a tuple repeated": ("same", "a = (N, M) * 2 + (7,) * -1", "return a[2] + len(a), (3 * (TL,))[2]"),
    "separate rows": ("same", "a = [[0] * M for _ in range(N)]", "a[0][0] += 1; return a[-1][0], 0"),
    "rows appended": ("same", "a = []\nfor r in range(N): a.append([r] * M)", "a[0][0] += 1; return a[-1][0], a[0][0]"),
    "one row appended": (
        "same",
        "a, r = [], [0] * M\nfor _ in range(N): a.append(r)",
        "a[0][0] += 1; return a[-1][0], 0",
    ),
    "one list in two places": ("same", "a = b = [0] * N", "a[0] += 1; return b[0], 0"),
    "a mutable default": ("same", "", "calls[0] += 1; return calls[0], 0"),
    "a lazy generator": ("same", "", "x = [0] * n; g = (k for k in x); x[0] = 5; return next(g), 0"),
    "the first of equal keys": ("same", "", "return max(range(n), key=lambda k: k % 2), 0"),
    "a stable sort": ("same", "", "return sorted(range(n), key=lambda k: k % 2, reverse=True)[-1], 0"),
    "`else` after a search": ("same", "", "for k in range(n):\n    if k == 3: break\nelse: return 1, 1"),
    "a choice of closures": ("same", "", "return [make(1), make(2)][n % 2](), 0"),
    "an end that may be None": ("same", "", "return len(list(range(n))[: None if n > 2 else 1]), 0"),
    "a key that may be None": ("same", "", "return min([-3, 2], key=None if n > 2 else abs), 0"),
    "the same iterator": ("same", "", "it = iter([1]); return int(iter(it) is it), 0"),
    "an append that fails": ("same", "", "x = []\nfor k in range(n):\n    if k > 9: x.append([k]); raise ValueError"),
    "appends that are counted": ("same", "", "x = []\nfor k in range(n): x.append(len(x))\nreturn x[-1], 0"),
    "past the end": ("raises", "a = [0] * N", "return a[n], 0"),
    "before the start": ("raises", "a = [0] * N", "return a[-n - 1], 0"),
    "a set's last member": ("same", "", "x = {(n, 1)}\nreturn x.pop()[0], len(x)"),
    "a pop from an empty set": ("raises", "a = {(0, 0)}", "a.pop()"),
    "a union in place": ("same", "a = {1}", "b = a\nb |= {2, TL}\nreturn len(a), 0"),
    "keys by keyword": ("same", "a = dict(up=1, down=2)", "a.update(up=TL)\nreturn a['up'], a['down']"),
    "nothing left": ("raises", "a = {(0, 0)}", "a.remove(min(a))"),
    "a fault in a comprehension": ("raises", "", "x = [1 // (k - 2) for k in range(n)]"),
    "a spent iterator": ("same", "", "it = reversed(range(n)); return len(list(it)), len(list(it))"),
    "a list that shrinks meanwhile": ("strays", "", "x = list(range(n))\nfor k in x: x.pop()"),
    "a counter after its loop": ("strays", "", "for k in range(n): pass\nreturn k, 0"),
    "objects that change places": ("same", "a = [b, c]", "a.reverse(); return int(a[0] is b), 0"),
    "a string that varies": ("strays", "a = {0: 'x'}", "was = a[0] is None; a[0] = None if TL else 'y'; return was, 0"),
    "a closure that varies": ("strays", "", "f = make(0)\nfor k in range(n): f = make(k)\nreturn f(), 0"),
    "a set of far points": ("strays", "a = set()", "a.add((999, 0))"),
    "a huge length": ("strays", "", "return len(range(n << 70)), 0"),
    "a huge count": ("strays", "", "x = [0] * -(1 << 70)"),
    "`StopIteration` in `map`": ("strays", "", "x = list(map(lambda row: next(iter(row)), [[1], []]))"),
    "an iterator from before a loop": (
        "strays",
        "",
        "x = [7]; it = reversed(x)\nfor k in range(n + 1):\n    if k == n: return next(it), 0\n    x.append(k)",
    ),
    "a comprehension that hides an outer variable": (
        "refused",
        "",
        "x = 7\ndef g():\n    p = [lambda: x for x in range(2)]\n    return x\nreturn g(), 0",
    ),
    "one that only shares its name": ("same", "", "x = 7\ndef g(): return [x for x in range(2)][1]\nreturn g(), x"),
    "a slice from what grows it": ("refused", "", "x = [1]; x[:] = (x.append(9) or k for k in range(2))"),
    "one class twice in a union": ("refused", "", "from typing import Union\ndef g(p: Union[Box, Box] | 'x'): pass"),
    "`zip` of nothing": ("same", "", "for p in zip([], range(n - 2)): a += 1"),
    "a closure from a failed round": (
        "same",
        "",
        "x = []\nfor k in range(n):\n    if k > 999: x.append(make(k)); raise ValueError\nfor f in x: f()",
    ),
    "`insert`": ("same", "a = list(range(N))", "a.insert(TL * 9 - BR * n, 7); a.insert(1, 8); return a[n], a[-2]"),
    "a dict keyed by slots": (
        "same",
        "a = {(r, c): r - c for r in range(N) for c in range(M)}",
        "a[n, 0] = a.get((n, 0), 1) + 3; a[n, TL] = 9; return a.pop((0, BR), 5) + a.get((n, 1), 0), len(a)",
    ),
    "a dict of lists": ("same", "a = {r: [] for r in range(N)}", "a[n - 1].append(TL); return len(a[0]), a[n - 1][-1]"),
    "a key that is deleted": ("raises", "a = {r: 1 for r in range(N)}", "del a[0]"),
    "a key that comes again, last": ("same", "", "d = {1: 2, 3: 4}; del d[1]; d[1] = 5; return tuple(d.values())"),
    "a dict that grows meanwhile": ("strays", "", "d = {r: 0 for r in range(n)}\nfor r in d: d[r + 1] = 0"),
    "one that only changes": ("same", "", "d = {r: 0 for r in range(n)}\nfor r in d: d[r] = r\nreturn d[n - 1], 0"),
    "a set of far keys from a loop": ("same", "a = {-100 * r for r in range(N)}", "return min(a), int(-200 in a)"),
    "bits by a mask": ("same", "", "a += n; return a & 6, (a | 5) ^ -4"),
    "a list filled item by item": (
        "same",
        "a = [None] * N\nfor r in range(N): a[r] = [r] * M",
        "for row in a: row[0] += TL\nreturn a[0][0], a[-1][-1]",
    ),
    "an item that the next round sees": (
        "same",
        "",
        "x = list(range(n + 2))\nfor k in x:\n    if k < n: x[k + 1] = n\nreturn x[-2], x[2]",
    ),
    "a name like one of ours": ("refused", "", "def unused(): __scope_0__ = 0"),
    "`insert` at a huge index": ("strays", "", "[1].insert(n << 70, 2)"),
    "`next` of a view": ("refused", "", "return next({1: 2}.keys()), 0"),
    "the truth of a view": ("refused", "", "if {}.values(): pass"),
    "a heap as a list": ("refused", "a = [3, 1, 2]; heapq.heapify(a)", "return a[1], 0"),
    "a list as a heap": ("refused", "a = [3, 1, 2]", "return heapq.heappop(a), 0"),
    "equal dataclasses": ("refused", "", "return int(Box(1) == Box(1)), 0"),
    "printing to the judge": ("same", "", "print(1); sys.stdout.write(f'{n}'); sys.stdout.flush()"),
    "printing what has no encoding": ("refused", "", "print(end='\\udc80')"),
    "printing a counter": ("same", "", "a += 1; print(f'{a}', [a], file=sys.stderr)"),
    "printing what doubles": ("refused", "", "a *= 2; print(a, file=sys.stderr)"),
    "printing it in a dataclass": ("refused", "", "a *= 2; print(Box(a), file=sys.stderr)"),
    "printing it as a counter": ("refused", "", "a *= 2\nfor k in range(a, a + n): print(k, file=sys.stderr)"),
    "printing what a search finds": (
        "refused",
        "for _ in range(13): a = a * a + N\nb = [next((j for j in range(k, k + N)), 0) for k in range(a, a + N)]",
        "print(b[0], file=sys.stderr)",
    ),
    "a list that cannot be had": ("strays", "", "b = [0] * (n << 80)"),
    "a range that cannot be listed": ("strays", "", "b = list(range(n << 80))"),
    "an iterator kept in a long list": (
        "strays",
        "a = []\nfor k in range(N): r = [5]; it = reversed(r); r.append(6); a.append(it)\nb = next(a[0])\na = 0",
        "return b, 0",
    ),
    "printing what nests": ("refused", "a = 0, 0", "a = 1, a; print(a, file=sys.stderr)"),
    "infinity as a bound": (
        "same",
        "",
        "x = float('inf')\nfor k in range(n):\n    if (k - 2) ** 2 < x: x, a = (k - 2) ** 2, k\nreturn x, a",
    ),
    "a bound that is kept": ("same", "a = -math.inf", "x = a == -1e999; a = max(a, TL - n); return a, x"),
    "three bounds in turn": (
        "same",
        "a = None",
        "x = a; a = 1e18 if TL else 3 if TR else math.inf; return x == 10**18, x == 3",
    ),
    "infinity as a key": ("same", "", "return min(range(n), key=lambda k: -k if k % 2 else math.inf), 0"),
    "bounds in a pair": ("same", "", "return (n << 99, 1) < (math.inf, 0), (1e18, 0) < (10**18 + n - 3, 1)"),
    "a float made whole": ("same", "", "return int(1e9 + 7), int(1e18 + 1) - 10**18"),
    "a float as a move": ("strays", "", "return min(1e0, n), 0"),
    "infinity as an index": ("strays", "", "return [1][min(math.inf, 0 if n < 3 else math.inf)], 0"),
    "sums of floats": ("strays", "", "return 1e18 + n == 1e18, 0"),
    "no number": ("refused", "", "x = float('nan')"),
    "patterns": (
        "same",
        "",
        "match TL, [TR, n], None:\n    case (1, [0 | -1, k], _) if k > 3: return k, 1\n    case 0, _, 0: return 9, 9\n"
        "    case (_, [*_, 3 as k], None): return k, 2\n    case (_, _): return 8, 8\n    case k, *_: return k, 3",
    ),
    "a capture before a false guard": ("same", "", "match n:\n    case a if a > 99: pass\nreturn a, 0"),
    "no capture without a fit": ("same", "", "match n, 1:\n    case a, 2: pass\nreturn a, 0"),
    "a string is no sequence": ("same", "", "match 'ab':\n    case [_, _]: return 1, 1\n    case 'ab': return 2, 2"),
    "no case that fits": ("raises", "", "match n:\n    case 3: x = 1\nreturn x, 0"),
    "`True` as a pattern": ("refused", "", "match TL & TR:\n    case True: return 1, 1"),
    "errors that are caught": (
        "same",
        "",
        "try: a += 1; a += {0: 1}[TL]; a += [1][TR]; a += [0].index(BL); a += next(iter(range(BR)))\n"
        "except KeyError: return a, 1\nexcept (LookupError, ValueError): return a, 2\n"
        "except: return a, 3\nelse: return a, 4",
    ),
    "an error that ends a loop": (
        "same",
        "",
        "x = [1] * n\ntry:\n    while True: a += x.pop()\nexcept IndexError: return a, 0",
    ),
    "an outer `try`": (
        "same",
        "",
        "try:\n try: [][0]\n except IndexError: {}[0]\n except KeyError: a = 5\nexcept KeyError: return a, 1",
    ),
    "an error in `else`": ("raises", "", "try: pass\nexcept IndexError: pass\nelse: [][0]"),
    "an error of another kind": ("strays", "", "try: [][0]\nexcept KeyError: pass"),
    "an error from a call": ("strays", "", "try: (lambda: [][0])()\nexcept IndexError: pass"),
    "an error that `map` takes": ("strays", "", "try: list(map(next, [iter(())]))\nexcept StopIteration: return 1, 1"),
    "an error by another name": ("refused", "", "KeyError = 1\ntry: {}[0]\nexcept KeyError: pass"),
    "a vast index that is popped": ("strays", "", "try: [].pop(n << 70)\nexcept IndexError: pass"),
    "bytes that are found": (
        "same",
        "a = bytearray(N * M)",
        "a[TL - n] = 255; return a.find(0, TR - 2) + 20 * a.rfind(255, 1, n), a.count(0, 1, -1) + 20 * a.rindex(255)",
    ),
    "bytes from a list": ("same", "a = bytearray([1]) * N", "a.append(TL); return a[1:].find(0), (0 in a) + a.pop(0)"),
    "no bytes": ("same", "", "return (1 if bytearray(n - 1) else 2), sum(bytearray(range(n)))"),
    "a byte too large": ("raises", "a = bytearray([1]) * N", "a[0] += 100"),
    "one that is only sought": ("raises", "", "return -1 in bytearray(n)[:], 0"),
    "fewer than no bytes": ("raises", "", "bytearray(n - 2)"),
    "`index` from a start": ("same", "", "return ([0] * n).index(0, -1), (TL, 0, 0).index(0, n % 3, 9)"),
    "`index` up to a stop": ("raises", "", "list(range(n)).index(2, 0, -1)"),
    "slices of a range": ("same", "", "return sum(range(1, 3 * n, 2)[TL:-2]), sum(range(n, -4, -1)[-n::2][::-1][:2])"),
    "`bisect`": (
        "same",
        "a = [0] * N",
        "bisect.insort(a, TL - TR); return bisect.bisect_left(a, 0), bisect.bisect(a, 0)",
    ),
    "`bisect` out of order": ("strays", "", "bisect.bisect([3, 1, 1], 2)"),
    "a default entry": ("same", "a = defaultdict(int)", "a[n, TL] += 2; return a[n, 0] + a.get((0, 0), 7), len(a)"),
    "a default list": (
        "same",
        "",
        "d = defaultdict(list); d.clear(); d = d.copy(); d[TL].append(n); return d[TL][0], len(d)",
    ),
    "a dict has no default": ("raises", "", "dict(defaultdict(int))[0]"),
    "`update` and `setdefault`": (
        "same",
        "a = {}; a.update({r: 1 for r in range(N)})",
        "a.update([(n + TR, TL)]); return a.setdefault(n, 5), len(a)",
    ),
    "named tuples": ("same", "a = Pair(N)", "a = Pair(a.total(), count=TL); return Plain(v=a[0], u=a == (n, 0))", PAIR),
    "a named tuple as a key": ("refused", "", "return bool(min({Pair(1, 0)}).count), 0", PAIR),
    "a tuple that loses its names": ("strays", "a = Pair(N)", "x = a.u; a = (n, 2)", PAIR),
    "a field of the class": ("refused", "", "return Pair.count, 0", PAIR),
    "a field that is made": ("same", "a = Bag()", "a.items.append(1); return len(a.items + Bag().items), a.spare", BAG),
    "a class as a namespace": ("same", "Space.v = N", "Space.bump(); return Space.u, Space.v", BAG),
    "`update` of a full dict": (
        "same",
        "a = {r: 1 for r in range(N)}",
        "a.update({r: TL for r in range(n - 1, n + 1)}); return sum(a.values()), len(a)",
    ),
    "a generator that is used at once": (
        "same",
        "b = 0",
        "for r, k in sweep([1, 2]): b += k\nreturn b, next(late())",
        SWEEP,
    ),
    "several yields": ("same", "", "x = list(pairs(n))\nreturn len(x), x[-1][0]", SWEEP),
    "a generator that is kept": ("same", "a = sweep(range(M))", "b = TL; return next(a, (9, 9))", SWEEP),
    "one that is listed whole": ("same", "a = pairs(N)", "return next(a, (9, 9))", SWEEP),
    "one that acts after `yield`": ("refused", "b = 0; a = late()", "return next(a), b", SWEEP),
    "a coroutine": ("same", "b = 0; a = relay(M); b = 2; next(a)", "return a.send((TL, n))", RELAY.format("b += u")),
    "one that starts late": ("same", "b = 0; a = relay(1)", "return a.send((1, BR) if b else None)", RELAY.format("")),
    "a list of them that start later": (
        "same",
        "b = 0; a = [relay(0) for _ in range(N + 1)]; next(a[0]); next(a[1])",
        "a[TL].send((1, 0)); return a[TL].send((2, 0))",
        RELAY.format(""),
    ),
    "one that has not started": ("raises", "b = 0; a = relay(1)", "return a.send((1, 2))", RELAY.format("")),
    "one that is sent nothing": ("raises", "b = 0; a = relay(1)", "return next(a)", RELAY.format("")),
    "one that resumes itself": ("refused", "b = 0; a = relay(1); next(a)", "a.send((1, 2))", RELAY.format("next(a)")),
    **{
        f"one with `{line}`": ("refused", "b = 0; a = relay(1); next(a)", "a.send((1, 2))", RELAY.format(line))
        for line in ("if u: break", "if u: continue", "if u: return", "yield 1, 1", "u = yield 1, 1")
    },
    "one whose list changes": (
        "refused",
        "b = [1]; a = (k for _ in range(N) for k in b)",
        "b[0] += 1; return next(a), 0",
    ),
    "one whose variable changes": ("refused", "b = 2; a = (k for _ in range(N) for k in range(b))", "b += 1; next(a)"),
    "one that has not yet raised": ("strays", "a = (k for r in range(N) for k in range(6 // (2 - r)))", "next(a)"),
    "one that yields its own list": ("refused", "a = (x for r in range(2) for x in [[r]] * 2)", "next(a).pop()"),
    "a variable that is bound late": (
        "same",
        "a = [(k + d for k in range(9) if k != b) for d in (10, 20)]",
        "b = TL + 2; return next(a[0]), next(a[1])",
    ),
    "a loop that resumes": ("same", "a = iter(range(N * M))", "for k in a:\n    if k % 2 == TL: return k, 1"),
    "a filter that is kept": ("same", "a = filter(lambda k: k % 2 == b, range(N))", "b = TL; return next(a, 9), 0"),
    "an iterator for each row": ("same", "a = [iter(range(r, M)) for r in range(N)]", "return next(a[-TL], 9), 0"),
    "an iterator that is made again": (
        "same",
        "a = iter(range(2))",
        "try: return next(a), 0\nexcept StopIteration: a = iter(range(n, 9))",
    ),
    "an iterator that runs out": ("raises", "a = enumerate(range(N))", "return next(a)"),
    "an iterator of a deque": ("refused", "b = deque([1, 2]); a = iter(b)", "b.append(1); b.pop(); next(a, 0)"),
    "tail calls": ("same", "", "def f(k, t=1): return t if k < 1 else f(k - 1, t=t * 2 + TL)\nreturn f(n), f(2)"),
    "a tail call of a method": (
        "same",
        "",
        "return Walker().f(0), 0",
        "class Walker:\n    def f(self, k):\n        if k >= n: return k\n        return self.f(k + 2)",
    ),
    "a variable of the call before": ("raises", "", "def f(k):\n    if k: x = 1; return f(k - 1)\n    x\nf(n)"),
    "tail calls that go too deep": ("strays", "", "def f(k): return f(k - 1) if k else 0\nf(n * 400)"),
    "a call that is not the last": ("refused", "", "def f(k): return 1 + f(k - 1) if k else 0\nf(n)"),
    "a list that is shared on some boards": (
        "same",
        "a = [[0]]; b = [[5]] if N > 3 else a",
        "a[0][0] += 1; b[0][0] *= 2; return a[0][0], b[0][0]",
    ),
    "lists that meet and part": (
        "same",
        "a, b = [1], [2]",
        "a[0] += 1; b[0] *= 2; x = a[0] + 99 * (a is b), b[0]\nif x[1] % 3 == 1: a = b\n"
        "elif x[0] % 2 == TL: b = [x[0] % 7]\nelif TR: a, b = b, a\nreturn x",
    ),
    "a part that is shared": (
        "same",
        "a, b = Box([1]), Box([2])",
        "a.held[0] += 1; x = a.held[0], b.held[0]; b.held = a.held if x[0] % 2 else [n]; return x",
    ),
    "an object that may hold itself": (
        "same",
        "b.held = b if N > 3 else c; c.held = c",
        "b.held = b.held.held if TL else b; return b.held is b, 0",
    ),
    "objects that part at last": ("strays", "a = b = [1]", "x = b[0]; b = [2]"),
    "enumerations": (
        "same",
        "a = Side.LOW",
        "x = {Side.LOW: 1, Side.HIGH: Turn.TWO}[a]; a = list(Side)[TL]\n"
        "match a:\n    case Side.LOW: return x, a.value[1]\nreturn x + sum(Turn), a == 'up'",
        SIDE,
    ),
    "two names for a member": ("refused", "", "", SIDE.replace('"up"', "False, -1")),
    "a member that is a number": ("refused", "", "return Turn.ONE is a, 0", SIDE),
    "a member that hides a method": ("refused", "", "Turn.ONE.bit_count()", SIDE.replace("TWO", "bit_count")),
    "a field that hides a factory": ("refused", "", "Crate()", CRATE.format("_dflt_items")),
    "a field that hides the mark of a factory": ("refused", "", "Crate(0)", CRATE.format("_HAS_DEFAULT_FACTORY")),
    "a private field": ("same", "", "return len(Crate().items), Crate()._spare", CRATE.format("_spare")),
    "equal items of two classes": ("refused", "", "heapq.heapify([Pair(1, 2), Plain(1, 2), (1, 2)])", PAIR),
}


@pytest.mark.parametrize("name", [pytest.param(k, marks=[pytest.mark.slow] * (len(x) > 3)) for k, x in CASES.items()])
def test_each_subtle_case(compare, name):
    """A case that brings a top level of its own takes longer."""
    ending, *parts = CASES[name]
    assert compare(solution(*parts)) == ending


@pytest.mark.parametrize(
    ("step", "loops"),
    [
        ("for k in range(4): a += k", 0),
        ("for r in range(n):\n    for k in range(n):\n        if r + k == a: return r, k", 0),
        ("for k in range(n): a += k", 1),
        ("x = [0] * n\nfor k in range(n): x[k] += k", 0),
        ("x = [0] * n\nfor k in range(1, n): x[k] = x[k - 1] + 1", 1),
    ],
)
def test_only_a_loop_whose_rounds_depend_on_each_other_needs_an_invariant(step, loops):
    body = machine_of(python(solution("", step))).cases[0].routine.body
    assert sum(isinstance(each, Loop) for each in nested(body)) == loops


ROWS_IN_NEW_SYNTAX = """
import math
from enum import Enum
from typing import NamedTuple
class End(Enum):
    LEFT = 0
    RIGHT = 1
class Move(NamedTuple):
    row: int
    column: int
def init(N, M):
    global low, high, n
    low, high, n = [0] * N, [M] * N, N
def open_rows(rows):
    for row in rows:
        if low[row] < high[row]:
            yield row
def receive_block(*tiles):
    try:
        white = tiles.index(0, 2)
        row = next(open_rows(range(n)))
    except ValueError:
        white = tiles.index(0)
        row = next(open_rows(range(n)[::-1]))
    match End.LEFT if white % 2 else End.RIGHT, row:
        case End.LEFT, r if r < math.inf:
            low[r] += 1
            return Move(2 * r, 2 * low[r] - 2)
        case _, r:
            high[r] -= 1
            return Move(2 * r, 2 * high[r])
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (ROWS_IN_NEW_SYNTAX, "r < math.inf", "r < 2e0"),
        ((EXAMPLES / "unseen/generators.py").read_text(), "sweep(rows, cols[::-1])", "sweep(rows[1:], cols[::-1])"),
        ((EXAMPLES / "unseen/two_open_rows.py").read_text(), "up = down", "up = down[:]"),
        ((EXAMPLES / "solutions/right_generator.py").read_text(), "(bottom, tr)", "(bottom, br)"),
    ],
    ids=["syntax", "generators", "sharing", "coroutine"],
)
def test_a_solution_is_proved_and_its_faulty_twin_is_not(tmp_path, text, right, wrong):
    for each, verdict in (text, "proved"), (text.replace(right, wrong), "refuted"):
        (path := tmp_path / f"{verdict}.py").write_text(each)
        assert f"Verdict: {verdict}" in run_here("--all-sizes", "--strategy", path)[1]


def test_the_first_line_that_writes_to_standard_output_is_noted():
    assert translate(python(solution("", "print(file=sys.stderr)\nprint()\nprint()"))).output_line == 17


def test_a_comprehension_in_an_annotation_that_is_never_evaluated_is_harmless():
    assert translate(python("from __future__ import annotations" + solution("", "x: [k for k in ()] = 0"))).machine


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="it is a syntax error there")
def test_async_in_an_annotation_is_refused():
    assert "`async`" in translate(python(solution("", "x: [k async for k in a] = 1"))).refusal


def test_a_field_whose_type_is_text_may_be_no_field():
    text = solution("", "").replace("held: int", "held: ('ClassVar',)[0] = 1")
    assert "this field of a dataclass" in translate(python(text)).refusal


def test_what_only_running_shows_is_listed_too_with_what_to_write():
    step = "x = [1, 2][::n]\ny = x[0]\nz = 0.5\nif n > 2: len(iter([]))\nfor k in range(0, 9, n): pass\nreturn y, 0"
    lines = translate(python(solution("", step))).refusal.splitlines()
    assert [line.partition(":")[0] for line in lines] == ["line 16", "line 18", "line 19", "line 20"]
    assert all("subset; " in line for line in lines)


def test_every_line_outside_the_subset_is_listed():
    step = "x = 0.5\ny = 1\nz = 'a b'.split()\ntry: pass\nfinally: pass\nhelper()"
    text = solution("", step, "def helper(): return round(3)\ndef unused(): return 1 / 2\n")
    lines = [line.partition(":")[0] for line in translate(python(text)).refusal.splitlines()]
    assert lines == ["line 16", "line 18", "line 19", "line 23"]
