"""The one step that would help with an `undecided`, chosen by the reasons that were given for it."""

import re

_STEPS = {
    "interrupted|stopped from outside": "Run it again, and let it finish.",
    "apt install coq": "Install Coq, with `sudo apt install coq libcoq-stdlib make`.",
    "lacks its standard library": "Run `sudo apt install libcoq-stdlib`, or `opam install rocq-stdlib`.",
    "set CXX to": "Set CXX to a g++ from 12 to 16. From 13 on, it has all that the IOI's has.",
    "with a later Python": "Check it with the Python that its manifest names.",
    "is not installed": "Install charos-verify again, with its dependencies.",
    r"says that release (?P<release>[\d.]+) wrote it": "Check it with release {release}, or prove the claim afresh.",
    "this release reads formats": "Install a newer charos-verify.",
    "XDG_CACHE_HOME": "Set XDG_CACHE_HOME to a folder that has room, and from which programs may run.",
    "No space left|temporary folder|File too large|File size limit|quota": "Free some disk space, or set TMPDIR.",
    "standard output is closed": "Send standard output to /dev/null instead of closing it.",
    "known good solution|cannot execute|internal compiler error": "Install a working g++, such as Debian's.",
    "needs an x86 machine": "Run it on an x86 machine.",
    "give it with --define": "Read the macro's value, and add it with `--define`.",
    "pass your own copy": "Read the source, and add `--strategy FILE` with your own copy.",
    r"as `--up-to (?P<side>\d+)` will show": "Use `--up-to {side}` in place of `--all-sizes`.",
    "ran in no game": "Remove that code if it is dead, or write it with only integers, indexing and assignment.",
    "undefined behaviour|sanitizers find": "Mend the undefined behaviour at the line that is named.",
    "that is no proof|not deterministic|but only (with|while)": "Make the moves depend on N, M and the blocks alone.",
    "translatable subset": "Rewrite what is named within the subset that docs/subset.md describes.",
    "leave out --unroll": "Leave out `--unroll`, and the induction will be tried.",
    "memory passed the cap": "Raise `--memory`.",
    "want of memory|memory ran out|less memory|refused memory|out of memory": "Give the command more memory.",
    "the system allows less": "Lift that limit of the system's, and run it again.",
    "no invariant found": "Prove the small boards by search instead, with `--up-to 4 --engine exhaustive`.",
    "time ran out": "Raise `--timeout`.",
    "minimax (takes|met)": "Try a position with fewer free slots, or subtask 5.",
    r"Coq \S+ cannot build": "Use Coq 8.16 or Rocq 9.2, which are tested.",
    "infinitely many|fixed width|a search takes|formula has|word could hold|Coq rejects|for Coq": "Use `--engine smt`.",
    "the system refused": "Lift that limit of the system's, and run it again.",
}
_OTHERWISE = "Try a smaller board."


def next_step(reasons: str) -> str:
    for pattern, step in _STEPS.items():
        if found := re.search(pattern, reasons):
            return step.format(**found.groupdict())
    return _OTHERWISE
