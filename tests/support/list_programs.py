"""Generates random programs with containers, loops and objects. What they return never depends on a set's order."""

import random

PRELUDE = """
import bisect
import heapq
import math
import sys
from collections import defaultdict, deque, namedtuple
from dataclasses import dataclass
from enum import Enum
from itertools import product
from typing import Optional

STEPS: dict[int, tuple[int, int]] = {0: (0, 1), 1: (1, 0), 2: (-1, 2)}

@dataclass
class Cell:
    u: int
    v: int = 1

    @property
    def total(self) -> int:
        return self.u + self.v

    def bump(self, by: int) -> int:
        self.u = (self.u + by) % 7
        return self.u

Pair = namedtuple("Pair", "u v")

class Side(Enum):
    LOW = 1
    HIGH = 4

def odd(items):
    for item in items:
        if item % 2:
            yield item
    yield from (a, 2)

def sweep(rows):
    for i in rows:
        for j in range(m):
            if (i + j + a) % 3:
                yield i - j

def relay(total):
    while True:
        total = (total + a) % 7
        sent = yield total
        if sent:
            total += sent

def halved(k, steps=0):
    return halved(k // 2, steps + 1) if k > 1 else steps

def counter(count):
    def tick(by=1):
        nonlocal count
        count = (count + by) % 5
        return count
    return tick

def init(N: int, M: int) -> None:
    global n, m, a, last, row, same, grid, stack, queue, seen, pairs, heap, cells, tally, tick, marks
    n, m, a, last, tick = N, M, 1, None, counter(M)
    row = same = {row}
    grid = {grid}
    stack, queue, tally = {stack}, deque(range(N)), {"u": 0, "v": M}
    seen, pairs = set(range(0, M, 2)), {(i, j) for i in range(N) for j in range(M) if i < j}
    heap = [j % 3 for j in range(M)]
    heapq.heapify(heap)
    cells = [Cell(i) for i in range(N)]
    marks = {marks}
    global flags, counts, bound, feed, twin, pipe
    flags, counts, bound = bytearray(M), defaultdict(int), math.inf
    feed, pipe = {feed}, relay(N)
    next(pipe)
    twin = row if N > 3 else [1] * M
"""
STARTS = {
    "{marks}": ["{}", "{(i, j): i + j for i in range(N) for j in range(M)}", "{(0, j): j for j in range(M) if j != 1}"],
    "{feed}": ["iter(range(N * M))", "sweep(range(N)[::-1])", "(j + a for j in range(9) if j != row[0])"],
    "{row}": ["[0] * M", "list(range(M))", "[j % 3 for j in range(M, 0, -1)]"],
    "{grid}": ["[[0] * M for _ in range(N)]", "[[1] * M] * N", "[[i - j for j in range(M)] for i in range(N)]"],
    "{stack}": ["[]", "[N, 2]", "[j for j in range(M) if j != 1]"],
}

# In a form, $e is a number, $c a condition, $l a list, $i an iterable of numbers, and $t a target.
# $k is a new name, and $E and $C may use it. $B is a block, and $L is the body of a loop.
NUMBERS = [
    *("($e + $e)", "($e - $e)", "($e * $e % 7)", "($e if $c else $e)", "row[$e % m]", "same[-1 - $e % m]"),
    *("grid[$e % n][$e % m]", "cells[$e % n].total", "cells[$e % n].bump($e)", "STEPS[$e % 3][1]", "tick($e)"),
    *("len($l)", "len(seen)", "len(pairs)", "sum($i)", "$l.count($e)", "($l + [3]).index(3)", "($l or [4])[-1]"),
    *("min($i, default=$e)", "max($i, key=lambda $k: ($k + a) % 3, default=0)", "min(pairs, default=(0, 1))[1]"),
    *("next(($E for $k in $i if $C), $e)", "(lambda $k: $E)($e)", "STEPS.get($e, (2, 3))[0]", "sum(tally.values())"),
    *("(stack.pop() if stack else 0)", "(queue.popleft() if queue else 1)", "(heapq.heappop(heap) if heap else 2)"),
    *("(heap[0] if heap else 0)", "(a if last is None else last[0])"),
    *("marks.get(($e % n, $e % m), 4)", "marks.pop(($e % n, 0), 1)", "len(marks)", "($e & 5)", "($e ^ 3)"),
    *("min(bound, $e)", "flags.find(0, $e)", "flags.rfind(1, $e, $e)", "counts[$e % n]", "Pair($e, v=$e).v"),
    *("next(feed, $e)", "halved($e)", "twin[0]", "bisect.bisect(sorted($l), $e)", "marks.setdefault((0, $e % m), $e)"),
    *("pipe.send($e)", "(Side.LOW if $c else Side.HIGH).value", "($l + [3, 3]).index(3, -1 - $e % 3)"),
]
CONDITIONS = [
    *("$e < $e", "$e == $e", "$e % 2", "TL", "TR != BL", "($c and $c)", "($c or not $c)", "$e in $l", "$e in seen"),
    *("($e, $e) in pairs", "any($C for $k in $i)", "all($C for $k in $i)", "grid[$e % n] is grid[0]", "$e in STEPS"),
    *("$e < bound", "twin is row"),
]
LISTS = [
    *("row", "stack", "grid[$e % n]", "[$e, $e]", "([$e] * ($e % 4))", "list($i)", "($l + $l)", "$l[::-1]"),
    *("$l[$e % 3:]", "$l[:$e % 5 - 2]", "[$E for $k in $i]", "[$E for $k in $i if $C]", "sorted(seen)"),
    *("sorted($i, key=lambda $k: $k % 3, reverse=True)", "[$k.u for $k in cells]", "($l if $c else $l)"),
    *("[$k for line in grid for $k in line if $C]", "[p - q for p, q in sorted(pairs)]"),
]
ITERABLES = [
    *("range(n)", "range(m - 1, -1, -1)", "range($e % 3, n + m, 2)", "range(3)", "$l", "$l", "reversed($l)"),
    *("list(queue)[:4]", "(p + q for p, q in zip($l, $l))", "(p * q % 5 for p, q in enumerate($l, 1))", "($e, $e)"),
    *("map(abs, $l)", "filter(None, $l)", "(p - q for p, q in product(range(n), range(2)))"),
    *("odd($l)", "range(1, n + m, 2)[$e % 3 : $e]", "list(flags)"),
]
TARGETS = [
    "a",
    "x",
    "y",
    "row[$e % m]",
    "grid[$e % n][$e % m]",
    "cells[$e % n].v",
    "tally['u']",
    "twin[0]",
    "counts[0]",
]
SIMPLE = [
    *("$t = $e % 9", "$t = $e % 9", "$t += $e % 3", "$t, $t = $e % 5, $e % 5", "last = ($e % 4, a) if $c else None"),
    *("out.append($e)", "out.append($e)", "out += $l[:2]", "out.insert(0, $e)", "row.sort()"),
    "if len(stack) < 8:\n    stack.append($e % 9)",  # The limit ends a loop that feeds its own list.
    *("queue.append($e % 9)", "queue.appendleft($e % 9)", "seen.add($e % m)", "seen.discard($e)", "same.reverse()"),
    *("pairs.add(($e % n, $e % m))", "heapq.heappush(heap, $e % 9)", "stack[:] = $l[:4]", "stack.clear()"),
    *("alias = grid[$e % n] if $c else row\nalias[0] = $e % 9", "print('at', TL, n, file=sys.stderr)"),
    *("if 2 in stack:\n    stack.remove(2)", "spare: Optional[int] = $e", "assert $e != 11"),
    *("marks[$e % n, $e % m] = $e % 9", "out.insert($e, $e)", "seen.update(range($e % m))"),
    *("bound = $e % 9 if $c else 1e9", "flags[$e % m] = $e % 2", "twin = row if $c else twin", "print(n)"),
]
COMPOUND = [
    *("if $c:\n$B", "if $c:\n$B\nelse:\n$B", "for $k in $i:\n$L", "for $k in $i:\n$L", "for $k in $i:\n$L\nelse:\n$B"),
    *("$k = $e % 4\nwhile $k < m:\n    $k += 1\n$L", "for $k in $i:\n    if $C:\n        out.append($E)"),
    "for $k in $i:\n    if $C:\n        return $E, x",
    *("for $k in range(m):\n    row[$k] = $E % 9", "for $k in range(n):\n    grid[$k][$e % m] += $E % 3"),
    *("for $k in range(n):\n    marks[$k, 0] = $E % 9", "for $k in cells:\n    $k.v = ($k.u + $e) % 9"),
    "made = [[$k, $E] for $k in $i]\nif made:\n    made[-1][0] += 1\n    x = made[0][0] + made[-1][1]",
    "match $e % 3, $l:\n  case 0 | 1, [$k, *_] if $C:\n$B\n  case _, [_, _]:\n$B\n  case y, _:\n$B",
    "try:\n  x = $l[$e]\n  y = marks[$e % n, 0]\nexcept IndexError:\n$B\nexcept KeyError:\n  x = 5\nelse:\n$B",
    *("try:\n    x = $l.index($e) + next(feed)\nexcept (ValueError, StopIteration):\n$B", "for $k in feed:\n$L"),
]
SUMMARIES = [
    *("sum(p * q for p, q in enumerate(out, 1))", "sum(p * q for p, q in enumerate(stack, 1))", "x + 3 * y + 9 * a"),
    *("len(out) + (out[-1] if out else 0)", "row[0] + 2 * grid[-1][-1] + cells[0].total", "len(queue) + len(heap)"),
]


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = 0

    def fill(self, forms, depth, names):
        """One of the forms, with all its holes filled."""
        self.count += 1
        name = f"k{self.count}"
        text, *holes = self.random.choice(forms).replace("$k", name).split("$")
        for hole in holes:
            text += self.part(hole[0], depth - 1, [*names, name, name] if hole[0] in "ECL" else names) + hole[1:]
        return text

    def part(self, kind, depth, names):
        pick, is_leaf = self.random.choice, depth <= 0 or self.random.random() < 0.3
        match kind:
            case "e" | "E" if is_leaf:
                return pick([*names, *names[-2:], "a", "n", "m", "int(BR)", str(self.random.randint(0, 4))])
            case "l" if is_leaf:
                return pick(["row", "stack", "grid[-1]", "[2, a, 0]"])
            case "B" | "L":
                lines = self.block(depth, names)
                if kind == "L" and self.random.random() < 0.4:
                    leaving = f"if {self.part('c', 1, names)}:\n    {pick(['break', 'continue'])}"
                    lines.insert(pick([0, len(lines)]), leaving)
                return indent(lines)
        forms = {"e": NUMBERS, "c": CONDITIONS, "l": LISTS, "i": ITERABLES, "t": TARGETS}
        return self.fill(forms[kind.lower()], depth, names)

    def block(self, depth, names):
        return [
            self.fill(COMPOUND, depth, names)
            if depth > 1 and self.random.random() < 0.5
            else self.fill(SIMPLE, 2, names)
            for _ in range(self.random.randint(1, max(depth, 2)))
        ]


def indent(statements):
    return "\n".join("    " + line for statement in statements for line in statement.splitlines())


def program(seed):
    writer, prelude = Writer(seed), PRELUDE
    for hole, starts in STARTS.items():
        prelude = prelude.replace(hole, writer.random.choice(starts))
    names = ["x", "y"]
    body = ["global a, last, bound, twin", "x, y, out = int(TL), 2, []", *writer.block(3, names)]
    body.append(f"return {writer.part('e', 2, names)}, {writer.random.choice(SUMMARIES)}")
    return f"{prelude}\ndef receive_block(TL, TR, BL, BR):\n{indent(body)}\n"
