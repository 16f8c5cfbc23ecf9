"""Finds the proofs that Checker.v accepts. Nothing here is trusted.

`lia` cannot take a whole obligation. So a SAT solver proposes truth values for the comparisons that matter, and z3
answers with a few that cannot all be so. Each such answer is a lemma. When the lemmas leave no proposal, the SAT
solver's proof says which of them were needed.

A product or a quotient of unknowns is at first *opaque*, like an entry of a table: all that is known of it is that
equal operands give equal results. Lemmas are then linear. Only a proposal that survives this is held to what they mean.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from pysat.solvers import Solver

from game.errors import Undecided
from proofs.coq.working import OPERATORS, Lemma, Pattern, Refutation, Step
from proofs.solvers import cadical
from proofs.solvers.z3_session import Context, Entries, Session
from semantics.machine.terms import FALSE, Term, apply, as_boolean, integer, ite, lift, positive, substitute, symbols

NUMBER, COORDINATE, ENTRY, OPERATOR, CHOICE = range(5)
_EQUAL = OPERATORS.index("=")
_OPS = "+", "-", "*", "div", "mod", "=", "<"

Clause = list[int]


class Node(NamedTuple):
    gate: int
    detail: int
    inputs: tuple[int, ...] = ()


class _Use(NamedTuple):
    """A step, with a lemma that has no number yet."""

    rule: str | Lemma
    nodes: tuple[int, ...]


class Circuit:
    """It numbers new nodes just as Circuits.v does."""

    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        [self.root], *nodes = rows
        self.nodes = {k: Node(gate, detail, tuple(inputs)) for k, (gate, detail, *inputs) in enumerate(nodes, 1)}
        self._numbers = {node: k for k, node in self.nodes.items()}

    def make(self, node: Node) -> int:
        k = self._numbers.setdefault(node, len(self.nodes) + 1)
        self.nodes[k] = node
        return k

    def clauses(self) -> list[Clause]:
        """That the formula is false, and what its connectives mean."""
        clauses = [[-self.root], *([k if node.detail else -k] for k, node in self.nodes.items() if node.gate == NUMBER)]
        for k, node in self.nodes.items():
            if node.gate == CHOICE:
                c, a, b = node.inputs
                clauses += [[-k, -c, a], [-k, c, b], [-k, a, b], [k, -c, -a], [k, c, -b], [k, -a, -b]]
        return clauses

    def clause_for(self, use: _Use) -> Clause:
        if use.rule == "Branch":
            k, taken = use.nodes
            condition, yes, no = self.nodes[k].inputs
            return [-condition if taken else condition, self.equality(k, yes if taken else no)]
        if use.rule == "Congruent":
            one, other = (self.nodes[k].inputs for k in use.nodes)
            differ = [-self.equality(x, y) for x, y in zip(one, other, strict=True) if x != y]
            return [self.equality(*use.nodes), *differ]
        assert not isinstance(use.rule, str)
        return [(-1 if truth else 1) * self._instance(pattern, use.nodes) for truth, pattern in use.rule]

    def equality(self, *sides: int) -> int:
        return self.make(Node(OPERATOR, _EQUAL, sides))

    def _instance(self, pattern: Pattern, nodes: Sequence[int]) -> int:
        if isinstance(pattern, int):
            return self.make(Node(NUMBER, pattern))
        if len(pattern) == 1:
            return nodes[pattern[0]]
        sign, left, right = pattern
        return self.make(
            Node(OPERATOR, OPERATORS.index(sign), (self._instance(left, nodes), self._instance(right, nodes)))
        )

    def as_lemma(self, literals: Sequence[int], opaque: Container[int]) -> _Use:
        """With its variables numbered in order of appearance, so that one lemma serves many obligations."""

        def pattern(k: int, variables: dict[int, int]) -> Pattern:
            gate, detail, inputs = self.nodes[k]
            if gate == OPERATOR and k not in opaque:
                return OPERATORS[detail], pattern(inputs[0], variables), pattern(inputs[1], variables)
            return detail if gate == NUMBER else (variables.setdefault(k, len(variables)),)

        variables: dict[int, int] = {}
        by_shape = sorted(literals, key=lambda each: (each > 0, repr(pattern(abs(each), {})), each))
        lemma = tuple((each > 0, pattern(abs(each), variables)) for each in by_shape)
        return _Use(lemma, tuple(variables))


class LemmaFinder:
    def __init__(self) -> None:
        self.lemmas: dict[Lemma, int] = {}
        self._context = Context()

    def refutation(self, rows: Sequence[Sequence[int]]) -> Refutation:
        """`rows` is what `listed_circuit` gives."""
        uses, size = _Search(Circuit(rows), Session(self._context)).uses(), -1
        while len(uses) != size:
            circuit, size = Circuit(rows), len(uses)
            given = circuit.clauses()
            clauses = given + [circuit.clause_for(each) for each in uses]
            needed, learnt = _proof(clauses)
            uses = [use for number, use in enumerate(uses, len(given) + 1) if number in needed]
        return Refutation(list(map(self._step, uses)), learnt)

    def _step(self, use: _Use) -> Step:
        if isinstance(use.rule, str):
            return use.rule, use.nodes[0], *use.nodes[1:]
        return "By", self.lemmas.setdefault(use.rule, len(self.lemmas) + 1), *use.nodes


def _proof(clauses: list[Clause]) -> tuple[set[int], list[Clause]]:
    """The numbers of the clauses that a refutation needs, and the clauses that it learns."""
    # CaDiCaL numbers the clauses as they come only if none is a unit until the last, or repeats a literal.
    switch = max(abs(literal) for clause in clauses for literal in clause) + 1
    given = [[*dict.fromkeys(clause), *[-switch] * (len(set(clause)) == 1)] for clause in clauses] + [[switch]]
    proof = cadical.solve(given)
    assert isinstance(proof, bytes)
    needed, units, learnt = set[int](), {len(given)}, []
    for line in cadical.trim(proof, len(given)).splitlines():
        number, *numbers = map(int, line.split())
        clause, hints = numbers[: numbers.index(0)], set(numbers[numbers.index(0) + 1 : -1])
        needed |= hints
        # A clause that is just another without its false literals propagates no more than that one.
        if clause and len(hints - units) > 1 and switch not in clause:
            learnt.append([literal for literal in clause if literal != -switch])
        units |= {number} if len(clause) == 1 else set()
    return needed, learnt


class _Search:
    def __init__(self, circuit: Circuit, session: Session) -> None:
        self._circuit, self._session = circuit, session
        self._solver = Solver(name="glucose4", bootstrap_with=circuit.clauses())
        self._uses: dict[_Use, Clause] = {}
        self._congruences: dict[tuple[int, ...], Clause] = {}
        self._linear, self._exact = _Reading(circuit, is_exact=False), _Reading(circuit, is_exact=True)

    def uses(self) -> list[_Use]:
        with self._solver:
            while self._solver.solve():
                size = len(self._uses)
                literals, entries = self._relevant(set(self._solver.get_model()))
                if len(self._uses) == size:
                    self._object_to(literals, entries)
        return list(self._uses)

    def _add(self, use: _Use) -> Clause:
        if use not in self._uses:
            self._uses[use] = self._circuit.clause_for(use)
            self._solver.add_clause(self._uses[use])
        return self._uses[use]

    def _relevant(self, model: set[int]) -> tuple[list[int], list[int]]:
        """The comparisons that make the formula false in this model, and the entries and opaque nodes in them."""
        nodes, literals, entries = self._circuit.nodes, list[int](), dict[int, None]()
        seen, waiting = set[tuple[int, bool]](), [(self._circuit.root, True)]
        pairs = dict(self._congruences)
        while waiting:
            while waiting:
                k, is_truth = item = waiting.pop()
                if item in seen:
                    continue
                seen.add(item)
                gate, _, inputs = nodes[k]
                if gate == CHOICE and is_truth:
                    condition, yes, no = inputs
                    taken, other = (yes, no) if condition in model else (no, yes)
                    is_idle = nodes[other].gate == NUMBER and (other in model) == (k in model)
                    waiting += [(taken, True)] + [(condition, True)] * (not is_idle)
                elif gate == CHOICE:
                    branches = [self._add(_Use("Branch", (k, taken))) for taken in (0, 1)]
                    waiting += [(inputs[0], True), (branches[inputs[0] in model][1], True)]
                elif is_truth and gate != NUMBER:
                    literals.append(k if k in model else -k)
                    waiting.append((k, False))
                else:
                    waiting += [(each, False) for each in inputs]
                    entries |= {k: None} if (gate == ENTRY and inputs) or self._linear.is_opaque(k) else {}
            for pair in [pair for pair in pairs if pair[0] in entries and pair[1] in entries]:
                waiting.append((abs(next(each for each in pairs.pop(pair) if each in model)), True))
        return literals, list(entries)

    def _object_to(self, literals: list[int], entries: list[int]) -> None:
        has_products = any(self._circuit.nodes[k].gate == OPERATOR for k in entries)
        for reading in [self._linear, self._exact] if has_products else [self._linear]:
            conditions = {reading.condition(each): each for each in literals}
            answer = [FALSE] if FALSE in conditions else self._session.decide(list(conditions))
            if isinstance(answer, list):
                self._add(self._circuit.as_lemma([conditions[each] for each in answer], reading.opaque))
                return
            if clashes := [pair for pair in reading.clashes(entries, answer) if pair not in self._congruences]:
                self._congruences |= {pair: self._add(_Use("Congruent", pair)) for pair in clashes}
                return
        raise Undecided("an obligation fails as Coq states it")


class _Reading:
    """The nodes as terms for z3, in which choices and entries are variables."""

    def __init__(self, circuit: Circuit, is_exact: bool) -> None:
        self._nodes, self._is_exact = circuit.nodes, is_exact
        self._terms: dict[int, Term] = {}
        self.opaque = set[int]()
        """The products and quotients that have been read as variables too."""

    def condition(self, literal: int) -> Term:
        truth = as_boolean(self._term(abs(literal)))
        return truth if literal > 0 else ~truth

    def is_opaque(self, k: int) -> bool:
        self._term(k)
        return k in self.opaque

    def clashes(self, entries: list[int], model: dict[str, Entries]) -> Iterator[tuple[int, int]]:
        """Gates that are alike, and to which the model gives equal inputs and different outputs."""

        @cache
        def value(k: int) -> int:
            term = self._term(k)
            [result] = substitute([term], {x: lift(model.get(x.name, {}).get((), 0)) for x in symbols([term])})
            return result.value

        places = defaultdict[tuple[int, ...], list[int]](list)
        for k in sorted(entries):
            gate, detail, inputs = self._nodes[k]
            places[gate, detail, *map(value, inputs)].append(k)
        for group in places.values():
            yield from ((one, other) for one, other in combinations(group, 2) if value(one) != value(other))

    def _term(self, k: int) -> Term:
        if k not in self._terms:
            gate, detail, inputs = self._nodes[k]
            term = lift(detail) if gate == NUMBER else integer(f"node{k}")
            if gate == OPERATOR:
                op, (left, right) = _OPS[detail], map(self._term, inputs)
                is_division = op in ("div", "mod")
                if not self._is_exact and right.op != "const" and (is_division or (op == "*" and left.op != "const")):
                    self.opaque.add(k)
                elif is_division:  # Coq and z3 agree only on positive divisors.
                    term = ite(right > 0, apply(op, left, positive(right)), term)
                else:
                    term = apply(op, left, right)
            self._terms[k] = term
        return self._terms[k]
