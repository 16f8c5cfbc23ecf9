"""The Python interface.

It runs the command in a process of its own and imports none of our other packages. The caller may well have a
`strategy.py` of their own, and threads, neither of which mixes with our imports and forks.
"""

import os
import sys
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

Verdict = Literal["proved", "refuted", "undecided"]

_BAD_INPUT = 2
"""`game.console.Exit.BAD_INPUT`, which may not be imported here."""


class UsageError(ValueError):
    """Bad arguments, or a file that is no solution."""


class EngineReport(NamedTuple):
    name: str
    verdict: Verdict | Literal["skipped"]
    seconds: float
    detail: str


class Counterexample(NamedTuple):
    n: int
    m: int
    blocks: list[tuple[int, int, int, int]]
    moves: list[tuple[int, int]]
    reason: str


class Undefined(NamedTuple):
    line: int | None
    what: str
    n: int
    m: int
    blocks: list[tuple[int, int, int, int]]


class Report(NamedTuple):
    verdict: Verdict
    claim: str
    sha256: str
    engines: list[EngineReport]
    counterexample: Counterexample | None
    invariant: str = ""
    next_step: str | None = None
    undefined: Undefined | None = None

    @property
    def proved(self) -> bool:
        return self.verdict == "proved"

    def __bool__(self) -> bool:
        """So that `assert prove(...)` cannot pass on a refuted or undecided claim."""
        return self.proved

    def __str__(self) -> str:
        engines = (f"{engine.name}: {engine.verdict}: {engine.detail}" for engine in self.engines)
        return "\n".join(
            [f"{self.verdict}: {self.claim}", *engines, *([f"Next step: {self.next_step}"] if self.next_step else [])]
        )


def prove(
    strategy: str | os.PathLike[str] | None = None,
    *,
    n: int | None = None,
    m: int | None = None,
    up_to: int | None = None,
    all_sizes: bool = False,
    subtask: int | None = None,
    blocks: str | Iterable[str | Sequence[int]] | None = None,
    engines: Sequence[str] = (),
    timeout: float | None = None,
    memory: int | None = None,
    out: str | os.PathLike[str] | None = None,
    invariant: bool = False,
    unroll: bool = False,
    defines: Sequence[str] = (),
) -> Report:
    """Prove or refute that a strategy, by default the shipped one, never loses.

    Give `n` and `m`, or `up_to`, or `all_sizes`. Each argument means what the option of that name means on the command
    line. `blocks` is that option's text, or a collection of blocks such as "0111" or (0, 1, 1, 1). Raises `UsageError`
    for bad arguments or input, and `RuntimeError` for a fault of ours.
    """
    import json
    import subprocess

    paths = {name: os.fspath(path) for name, path in (("strategy", strategy), ("out", out)) if path is not None}
    if blocks is not None and not isinstance(blocks, str):
        blocks = ",".join("".join(map(str, block)) for block in blocks)
    games = {"n": n, "m": m, "up-to": up_to, "subtask": subtask, "blocks": blocks}
    options = {**games, "timeout": timeout, "memory": memory, **paths}
    arguments = [f"--{name}={value}" for name, value in options.items() if value is not None]
    arguments += [f"--engine={engine}" for engine in engines] + [f"--define={each}" for each in defines]
    arguments += ["--all-sizes"] * all_sizes + ["--invariant"] * invariant + ["--unroll"] * unroll
    program = os.path.join(os.path.dirname(__file__), "__main__.py")
    done = subprocess.run([sys.executable, "-P", program, *arguments, "--json"], capture_output=True, text=True)
    if done.returncode == _BAD_INPUT:
        raise UsageError(done.stderr.partition("error: ")[2].strip())
    if not done.stdout:
        raise RuntimeError(done.stderr.strip())
    result = json.loads(done.stdout)
    if out is not None and result["verdict"] == "proved" and not result["certificate"]:
        raise UsageError(f"the claim is proved, but no certificate could be written. {result['next_step']}")
    game = result["counterexample"]
    if game:
        game = Counterexample(
            game["n"], game["m"], list(map(tuple, game["blocks"])), list(map(tuple, game["moves"])), game["reason"]
        )
    reports = [EngineReport(*(engine[field] for field in EngineReport._fields)) for engine in result["engines"]]
    lines: list[str] = next((each["invariant"] for each in reversed(result["engines"]) if "invariant" in each), [])
    verdict, claim, sha256 = result["verdict"], result["claim"], result["strategy"]["sha256"]
    found = result["undefined"]
    undefined = found and Undefined(**found | {"blocks": list(map(tuple, found["blocks"]))})
    return Report(verdict, claim, sha256, reports, game, "\n".join(lines), result["next_step"], undefined)
