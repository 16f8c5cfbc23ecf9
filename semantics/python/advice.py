"""Helps to explain a refusal: what to write instead, and what else would be refused. No machine depends on it."""

from collections.abc import Callable, Sequence

from semantics.execution.memory import write
from semantics.execution.run import MAX_STEPS, BranchEnded, Run
from semantics.execution.values import UNKNOWN, Value
from semantics.python.keeping import MustKeep
from semantics.refusal import Untranslatable

_INSTEAD = {
    "round sqrt ceil floor pow float": "use `//`, `*` and other arithmetic on integers",
    "isinstance type getattr hasattr": "compare with `None`, or keep a flag",
    "Counter OrderedDict": "use a dict comprehension, or `defaultdict`",
    "copy deepcopy": "use `.copy()`, or a comprehension",
    "cache lru_cache partial reduce itemgetter attrgetter": "write a plain function, or a lambda",
    "chain islice count cycle accumulate": "write a `for` loop",
    "frozenset union intersection difference": "use `set`, `update` and `discard`",
    "str repr format join split": "use numbers, and an f-string to print them",
    "send": "end the generator with `while True:`, and assign its only `yield` there",
    "close throw": "keep the state in variables, and use `next`",
    "exit quit": "use `raise`",
    "tuple": "use `list`, unless its length is fixed",
    "popitem": "choose an item with `min` or `max`, and remove that",
    "setrecursionlimit": "give a constant of at least 1000",
    "namedtuple": "write `Name = namedtuple(name, fields)` at the top level",
    "field": "give it only a `default_factory`",
    "bytearray": "give a length, or a list of numbers",
}


def instead_of(name: str) -> str:
    word = name.rpartition(".")[2]
    if name.startswith(("random.", "time.")):
        return "make a fixed choice"
    fitting = (advice for words, advice in _INSTEAD.items() if word in words.split())
    return next(fitting, "write it out with loops, lists and integers")


def skip_if_refused(
    run: Run, attempt: Callable[[Run], None], assigned: Sequence[Value], refusals: list[Untranslatable]
) -> None:
    """What a skipped statement assigns is unknown, so any that reads it strays, and is skipped too."""
    undo, arrivals = run.checkpoint(), run.now.arrivals
    try:
        return attempt(run)
    except Untranslatable as refusal:
        if isinstance(refusal, MustKeep) or run.steps > MAX_STEPS:
            raise
        refusals.append(refusal)
    except BranchEnded:
        if len(run.now.arrivals) > len(arrivals) or not any(each.is_stray for each in run.now.failures[-1:]):
            raise
    undo()
    for place in assigned:
        write(run, place, UNKNOWN)
