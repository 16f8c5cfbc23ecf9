"""The checker for proofs of unsatisfiability. It imports nothing of ours, and is written to be audited.

A proof is text LRAT (Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, 2017), without RAT steps. The formula's
clauses are numbered from 1, and each line of the proof adds or deletes clauses:

    ID LITERAL... 0 HINT... 0
    ID d CLAUSE... 0

To check an addition, suppose that all its literals are false. Each hint in turn must then name a clause with at most
one literal that is not false. If it has one, that literal is true. If it has none, the supposition is absurd, so the
new clause follows from the earlier ones. A formula from which the empty clause follows is unsatisfiable.
"""

from collections.abc import Iterable, Sequence


class BadProof(Exception):
    pass


def check(formula: Iterable[Sequence[int]], proof: bytes) -> int:
    """Return the number of steps if the proof shows the formula unsatisfiable, and raise `BadProof` if not."""
    clauses = dict(enumerate(formula, 1))
    last = len(clauses)
    steps = 0
    for number, line in enumerate(proof.splitlines(), 1):
        words = line.split()
        try:
            if words[1:2] == [b"d"]:
                _delete(clauses, _terminated(words[2:]))
            elif words:
                identifier, *rest = _terminated(words)
                if identifier <= last:
                    raise BadProof(f"clause {identifier} is not numbered above the ones before it")
                end = rest.index(0)
                literals = rest[:end]
                _check_implied(clauses, literals, rest[end + 1 :])
                clauses[identifier], last = literals, identifier
                steps += 1
                if not literals:
                    return steps
        except ValueError:
            raise BadProof(f"line {number}: not an LRAT step") from None
        except BadProof as error:
            raise BadProof(f"line {number}: {error}") from None
    raise BadProof("the proof never derives the empty clause")


def _terminated(words: list[bytes]) -> list[int]:
    if words[-1:] != [b"0"]:
        raise ValueError
    return list(map(int, words[:-1]))


def _delete(clauses: dict[int, Sequence[int]], identifiers: list[int]) -> None:
    for identifier in identifiers:
        if clauses.pop(identifier, None) is None:
            raise BadProof(f"there is no clause {identifier} to delete")


def _check_implied(clauses: dict[int, Sequence[int]], literals: list[int], hints: list[int]) -> None:
    false = set(literals)
    for hint in hints:
        clause = clauses.get(hint)
        if clause is None:
            raise BadProof(f"there is no clause {hint}")
        unit = 0
        for literal in clause:
            if literal not in false:
                if unit and unit != literal:
                    raise BadProof(f"clause {hint} is not unit")
                unit = literal
        if not unit:
            return
        false.add(-unit)
    raise BadProof("the hints reach no conflict")
