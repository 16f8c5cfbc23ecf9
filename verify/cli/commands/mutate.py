"""`python -m verify mutate`: the mutation campaign."""

import random
import time
from argparse import Namespace
from collections import Counter
from functools import partial

from game.console import Exit
from game.errors import InputError, OurFault
from hosts.player import Player
from semantics.source import Language, read_strategy
from verify.cli.arguments import chosen_subtask
from verify.processes.cores import CORES
from verify.processes.jobs import Pool
from verify.workflows.mutants import mutants
from verify.workflows.mutation import ONLY_IN_CPP, Fate, fate

_SECONDS_EACH = 60


def main(arguments: Namespace) -> Exit:
    source, subtask = read_strategy(arguments.strategy, arguments.define), chosen_subtask(arguments)
    Player(source)  # A file that does not build is bad input, but a mutant is not.
    waiting = list(mutants(source))
    if not waiting:
        raise InputError(f"{source.name} has nothing to mutate")
    random.Random(arguments.seed).shuffle(waiting)
    waiting = waiting[-(arguments.mutants or len(waiting)) :]
    total, started = len(waiting), time.monotonic()
    fates: Counter[Fate] = Counter()
    changes: dict[str, str] = {}
    with Pool[Fate](arguments.memory) as pool:

        def fill() -> None:
            in_time = arguments.timeout is None or time.monotonic() - started < arguments.timeout
            while waiting and in_time and len(pool) < CORES and not pool.interrupted:
                mutant, name = waiting.pop(), f"mutant {len(changes) + 1} of {total}"
                changes[name] = mutant.change
                pool.start(name, partial(fate, mutant.source, subtask), _SECONDS_EACH)

        fill()
        for ended in pool.results():
            if isinstance(ended.result, InputError | OurFault):
                raise ended.result
            if isinstance(ended.result, Fate):
                fates[ended.result] += 1
            else:
                print(f"not judged: {changes[ended.name]}: {ended.result}")
            if ended.result is Fate.UNPROVED:
                print(f"neither beaten nor proved: {changes[ended.name]}")
            if ended.result is Fate.FALSELY_PROVED:
                print(f"falsely proved: {changes[ended.name]}")
            fill()
    tried = f"{fates.total()} of {total} mutants of {source.name} tried ({subtask.name})"
    print(f"{tried}, in the order of seed {arguments.seed}:")
    for kind in Fate if source.language is Language.CPP else [each for each in Fate if each not in ONLY_IN_CPP]:
        print(f"{fates[kind]:6}  {kind}")
    if fates[Fate.FALSELY_PROVED]:
        return Exit.OUR_FAULT
    if fates.total() < total:
        print(f"Undecided: {total - fates.total()} mutants were not judged.")
        print("Next step: " + ("Raise or drop `--timeout`." if waiting else "Try each of those with `--strategy`."))
        return Exit.UNDECIDED
    if arguments.decide_all and fates[Fate.UNPROVED]:
        print(f"Undecided: {fates[Fate.UNPROVED]} mutants were neither beaten nor proved.")
        print("Next step: Drop `--decide-all`, since none that loses was proved.")
        return Exit.UNDECIDED
    return Exit.YES
