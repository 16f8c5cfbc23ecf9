"""An invariant for people, and the argument that rests on it."""

import re
from collections.abc import Iterator, Sequence

from game.tiling.rules import Block
from proofs.inference.forms import route
from proofs.inference.learning import Learner
from proofs.inference.names import Names, meanings
from proofs.inference.prover import Clause
from proofs.obligations.duties import Point
from proofs.obligations.windows import windows_at_risk
from semantics.machine.linear import as_sum
from semantics.machine.machine import SLOT, M, N
from semantics.machine.terms import ONE, TRUE, ZERO, Term, assign, integer, symbols
from semantics.machine.text import OR

_SLOT_NAMES = ("row", "column"), ("r", "c"), ("y", "x"), ("any_row", "any_column")
_INDEX_NAMES = ("i", "j"), ("p", "q"), ("any_index", "other_index")
_TILES = "top-left", "top-right", "bottom-left", "bottom-right"
_SIDES = {(-1, 0): "upper", (1, 0): "lower", (0, -1): "left", (0, 1): "right"}
_CORNERS = dict(zip([(-1, -1), (-1, 1), (1, -1), (1, 1)], _TILES, strict=True))


def proof_lines(learners: Sequence[Learner], names: Names) -> list[str]:
    """There is a learner for each region of boards."""
    lines = []
    for learner in learners:
        names.lists = learner.guesses.listed_tables
        lines += [f"On a board with {names.text(learner.region)[0]}:"] * (learner.region is not TRUE)
        lines += [*_invariant(learner, names), "", "So, for each kind of block:", *_argument(learner), ""]
    text = "\n".join(lines)
    if learners[0].by_colours:
        lines.append("Any other window on the slot gets a white tile from the block itself. So no window turns black.")
    else:
        lines.append("So the first block to touch a window puts a white tile in it, and no window can turn black.")
    orderings = dict.fromkeys(re.findall(r"\border(\d+)(_\d+|)\.", text))
    legend = meanings(text) + [f"`order{''.join(each)}` is a list that line {each[0]} makes." for each in orderings]
    return [*lines, "", *legend]


def _invariant(learner: Learner, names: Names) -> Iterator[str]:
    """A loop whose clauses are the same for several kinds of block is shown once."""
    cases: dict[tuple[str, ...], list[str]] = {}
    for point in sorted(learner.guesses.points.values(), key=lambda each: each.loop.line if each.loop else 0):
        clauses = [each for each in learner.used() if each.point == point.name]
        title = f"At the head of the loop in line {point.loop.line}" if point.loop else "Whenever a block is due"
        body = _lines_at(learner, point, clauses, names)
        cases.setdefault((title, *body), []).append(point.name.partition(".")[2])
    for (title, *lines), kinds in cases.items():
        yield title + f", for blocks like {_in_a_row(list(dict.fromkeys(kinds)))}" * kinds[0].isdigit() + ":"
        yield from (f"  {line}" for line in lines)


def _lines_at(learner: Learner, point: Point, clauses: Sequence[Clause], names: Names) -> Iterator[str]:
    shown = [learner.guesses.in_names(point, each.literals) for each in clauses]
    taken = {route(each) for literals in shown for each in symbols(literals)}
    quantified: dict[str, list[str]] = {"": []}
    for clause, literals in zip(clauses, shown, strict=True):
        options = _INDEX_NAMES if clause.table else _SLOT_NAMES
        slot = next((each for each in options if taken.isdisjoint(each)), options[-1])
        *guards, last = assign(literals, dict(zip(SLOT, map(integer, slot), strict=True)))
        text = " and ".join(_text(~guard, point, names, slot, is_part=True) for guard in guards)
        text = f"if {text}: " * bool(guards) + _text(last, point, names, slot)
        used = [name for name, x in zip(slot, SLOT, strict=True) if x in symbols(literals)]
        scope = f"for every integer {' and '.join(used)}" if clause.table else f"for every slot ({', '.join(slot)})"
        quantified.setdefault(scope if used else "", []).append(text)
    for scope, texts in quantified.items():
        yield from [f"{scope}:", *(f"  {text}" for text in sorted(texts))] if scope else sorted(texts)
    if ranking := learner.rankings.get(point.name):
        parts = [_text(each, point, names) for each in learner.guesses.in_names(point, ranking)]
        yield f"it ends, since this falls: {', or else '.join(parts)}"


def _text(root: Term, point: Point, names: Names, slot: Sequence[str] = (), is_part: bool = False) -> str:
    """A comparison starts with what it is about."""

    def written(term: Term) -> tuple[str, int]:
        return names.text(term, lambda each: bool(point.loop) and each.name.startswith(("state.", "loop")))

    test = root.args[0] if root.op == "not" else root
    if test.op in ("<", "=") and all(each.op != "ite" for each in test.args):
        left, right = (as_sum(each).keys() - {ONE, N, M} for each in test.args)
        is_slot_first = any(each.name in slot for each in left)
        if right and not is_slot_first and (not left or root is not test or any(each.name in slot for each in right)):
            sign = {"<": " <= " if root is not test else " > ", "=": " != " if root is not test else " == "}[test.op]
            return sign.join(written(each)[0] for each in reversed(test.args))
    text, level = written(root)
    return f"({text})" if is_part and level <= OR else text


def _argument(learner: Learner) -> Iterator[str]:
    """It only puts into words what the obligations of each move have shown."""
    alike: dict[tuple[str, str], list[Block]] = {}
    for blocks, lines in learner.moves():
        where = f"line {_in_a_row(list(map(str, lines)), 'or')}"
        alike.setdefault((where, _surroundings(blocks, learner.by_colours)), []).extend(blocks)
    for (where, surroundings), blocks in alike.items():
        blocks.sort()
        whites = [name for k, name in enumerate(_TILES) if not any(each[k] for each in blocks)]
        kind = f"A white {whites[0]} tile" if len(whites) == 1 else f"White {_in_a_row(whites)} tiles"
        kind = f"{kind} ({', '.join(map(str, blocks))})" if 0 < len(whites) < 4 else _in_a_row(list(map(str, blocks)))
        yield f"  {kind}:"
        yield f"    {where} returns a free slot{surroundings}."


def _surroundings(blocks: Sequence[Block], by_colours: bool) -> str:
    ways = []
    for window in windows_at_risk((ZERO, ZERO), blocks):
        ways.append(tuple(max((slot[axis].value for _, slot in window), key=abs) for axis in range(2)))
    sides = [name for way, name in _SIDES.items() if way in ways]
    corners = [name for way, name in _CORNERS.items() if way in ways]
    if by_colours:
        places = [f"{each} edge" for each in sides] + [f"{each} corner" for each in corners]
        return f". Each window across its {_in_a_row(places)} has a cell that is not black" * bool(ways)
    # A corner's window also lies on the two neighbours beside that corner.
    corners = [name for (y, x), name in _CORNERS.items() if (y, x) in ways and not {(y, 0), (0, x)} & {*ways}]
    neighbours = f"neighbour{'s are' if len(sides) > 1 else ' is'}"
    parts = [f"whose {_in_a_row(sides)} {neighbours} filled or off the board"] if sides else []
    parts += [f"whose {each} corner touches a filled slot or the edge" for each in corners]
    return " " * bool(parts) + ", and ".join(parts)


def _in_a_row(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
