"""Many small C++ programs in one file, so that it is parsed once and built once, and each is played by both."""

import random
import subprocess
from dataclasses import replace

from game.errors import Undecided
from game.tiling.rules import BLOCKS
from semantics.cpp.extraction import lower
from semantics.cpp.parsing import parse
from semantics.cpp.toolchain.gxx import HEADER, compiler
from semantics.machine.compiled import NoMove, Runnable, Work
from tests.support import cpp

_BLOCKS = BLOCKS[0], BLOCKS[8]
_GAMES = [(n, m, random.Random(n).choices(_BLOCKS, k=4)) for n, m in ((3, 4), (1, 1), (5, 2))]
_CHECKS = "-O0", "-w", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"
_MAIN = """
#include <cstdio>
#include <sys/wait.h>
#include <unistd.h>
int main() {
    FILE* moves = fdopen(dup(1), "w");
    dup2(2, 1);  // What a case prints is no move.
    for (int N, M, t[16]; scanf("%d %d %d", &chosen, &N, &M) == 3; wait(nullptr), fputs("\\n", moves), fflush(moves)) {
        for (int& tile : t) scanf("%d", &tile);
        if (fork()) continue;
        alarm(5);
        init(N, M);
        for (int* b = t; b < t + 16; b += 4) {
            auto move = receive_block(b[0], b[1], b[2], b[3]);
            fprintf(moves, "%d %d ", move.first, move.second), fflush(moves);
        }
        _exit(0);
    }
}
"""


class Cases:
    """A case is some declarations, the body of its `init`, and that of its `receive_block`."""

    def __init__(self, cases, headers, folder):
        self.cases = cases
        parts = [*(f"#include <{each}>" for each in headers.split()), "using namespace std;", "int chosen = 0, n, m;"]
        self._first_line = len(parts) + 1
        for k, (top, start, step) in enumerate(cases):
            parts += [f"namespace case{k} {{ {top}\nvoid start() {{ {start} }}"]
            parts += [f"pair<int, int> step(int TL, int TR, int BL, int BR) {{ {step} }} }}"]
        starts = "".join(f"if (chosen == {k}) case{k}::start();" for k in range(len(cases)))
        steps = "".join(f"if (chosen == {k}) return case{k}::step(a, b, c, d);" for k in range(len(cases)))
        parts += [f"void init(int N, int M) {{ n = N, m = M; {starts} }}"]
        parts += [f"pair<int, int> receive_block(int a, int b, int c, int d) {{ {steps} return {{}}; }}"]
        text = "\n".join(parts)
        (folder / "cases.cpp").write_text(text + _MAIN)
        with subprocess.Popen(
            [*compiler().compile(), *_CHECKS, f"-I{HEADER.parent}", "cases.cpp"], cwd=folder
        ) as building:
            self.program = parse(cpp(text))
        assert building.returncode == 0
        games = [
            f"{k} {n} {m} {' '.join(''.join(map(str, blocks)))}" for k in range(len(cases)) for n, m, blocks in _GAMES
        ]
        quiet = {"ASAN_OPTIONS": "symbolize=0:detect_stack_use_after_return=1"}
        done = subprocess.run([folder / "a.out"], input="\n".join(games), capture_output=True, text=True, env=quiet)
        self.real = [list(map(int, line.split())) for line in done.stdout.splitlines()]

    def machine(self, k):
        chosen = next(each for each in self.program.statics if each.name == "chosen")
        chosen.initial = replace(chosen.initial, value=k)
        first = self._first_line + 3 * k
        statics = [
            each for each in self.program.statics if each.lineno < self._first_line or 0 <= each.lineno - first < 3
        ]
        return lower(self.program._replace(statics=statics, refused=[], functions=[]), blocks=_BLOCKS).machine

    def ending(self, k):
        """`undefined` is what only the machine objects to, and `caught` what the sanitizers stop too."""
        try:
            runnable = Runnable(self.machine(k))
        except Undecided as refusal:
            return f"refused: {refusal}"
        for (n, m, blocks), real in zip(_GAMES, self.real[len(_GAMES) * k :], strict=False):
            moves = []
            try:
                values = runnable.start(n, m, Work(10**5))
                for block in blocks:
                    move, values = runnable.step(values, block, Work(10**5))
                    moves += move
                    assert moves == real[: len(moves)], self.cases[k]
            except NoMove as stop:
                assert not stop.is_known or moves == real, self.cases[k]
                if stop.is_known or not (stop.ending and stop.ending.is_undefined):
                    return f"{'raises' if stop.is_known else 'strays'}: {stop}"
                return f"{'caught' if moves == real else 'undefined'}: {stop}"
        return "same"
