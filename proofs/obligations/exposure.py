"""The local steps of the exposure theorem, for boards of any size. exposure.md joins them into the theorem."""

from itertools import combinations, product

from proofs.obligations.obligation import Obligation
from semantics.machine.machine import TILES, M, N
from semantics.machine.terms import Term, all_of, any_of, between, boolean, equal, integer, ite

Pair = tuple[Term, Term]


def _same(a: Pair, b: Pair) -> Term:
    return equal(a[0], b[0]) & equal(a[1], b[1])


class _Unknown:
    """An arbitrary property of pairs: a variable for each pair asked about, and equal pairs get equal answers."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._answers: dict[Pair, Term] = {}

    def __call__(self, pair: Pair) -> Term:
        return self._answers.setdefault(pair, boolean(f"{self._name}{len(self._answers)}"))

    def is_a_function(self) -> Term:
        return all_of(~_same(a, b) | equal(p, q) for (a, p), (b, q) in combinations(self._answers.items(), 2))


def steps() -> list[Obligation]:
    taken, black = _Unknown("taken"), _Unknown("black")
    slot, window, corner = (
        (integer(f"{name}.row"), integer(f"{name}.column")) for name in ("slot", "window", "corner")
    )
    cells = [(window[0] + down, window[1] + right) for down, right in product((0, 1), repeat=2)]

    def owner(cell: Pair) -> Pair:
        return cell[0] // 2, cell[1] // 2

    def corner_of(cell: Pair) -> Pair:
        return cell[0] % 2, cell[1] % 2

    def tile(at: Pair) -> Term:
        tl, tr, bl, br = TILES
        return ite(equal(at[0], 0), ite(equal(at[1], 0), tl, tr), ite(equal(at[1], 0), bl, br))

    def free(at: Pair) -> Term:
        return between(0, at[0], N - 1) & between(0, at[1], M - 1) & ~taken(at)

    def exposed(colours: list[tuple[Term, Term]]) -> Term:
        return any_of(covered for covered, _ in colours) & all_of(~covered | is_black for covered, is_black in colours)

    # For each cell of the window: whether it is covered and whether it is black, before and after a move to the slot.
    before = [(taken(owner(cell)), black(cell)) for cell in cells]
    after = [
        (covered | _same(owner(cell), slot), ite(covered, is_black, tile(corner_of(cell))))
        for cell, (covered, is_black) in zip(cells, before, strict=True)
    ]

    away = [ite(equal(side, 1), -1, 1) for side in corner]
    far_neighbours = (slot[0] + away[0], slot[1]), (slot[0], slot[1] + away[1])
    corner_rule = all_of(~free(neighbour) for neighbour in far_neighbours)

    def rank(at: Pair) -> Term:
        """Grows with the distance from the board's corner that lies on the far sides."""
        return ite(equal(corner[0], 1), at[0], -at[0]) + ite(equal(corner[1], 1), at[1], -at[1])

    least_free = all_of(~free(neighbour) | (rank(neighbour) >= rank(slot)) for neighbour in far_neighbours)
    white_only_at_corner = all_of(
        equal(each, ~(equal(corner[0], down) & equal(corner[1], right)))
        for each, (down, right) in zip(TILES, product((0, 1), repeat=2), strict=True)
    )
    corner_is_covered = any_of(
        covered & _same(corner_of(cell), corner) for cell, (covered, _) in zip(cells, before, strict=True)
    )
    is_black = all_of(covered & is_black for covered, is_black in before)
    is_covered = all_of(covered for covered, _ in before)

    may_play = free(slot)
    setting = all_of(
        [
            *(between(0, side, 1) for side in corner),
            between(0, window[0], N * 2 - 2) & between(0, window[1], M * 2 - 2),
            taken.is_a_function() & black.is_a_function(),
        ]
    )
    return [
        Obligation(
            "corner-move-exists",
            "a free slot of least rank obeys the corner rule",
            setting & may_play & least_free,
            corner_rule,
        ),
        Obligation(
            "corner-move-exposes-nothing",
            "a move by the corner rule exposes no window",
            all_of([setting, may_play, corner_rule, ~tile(corner), ~exposed(before)]),
            ~exposed(after),
        ),
        Obligation(
            "repeating-keeps-it-exposed",
            "a window stays exposed, wherever the block that is white only in a covered cell's corner goes",
            all_of([setting, may_play, exposed(before), corner_is_covered, white_only_at_corner]),
            exposed(after),
        ),
        Obligation(
            "black-is-covered-and-exposed",
            "a window is black exactly when it is fully covered and exposed",
            setting,
            equal(is_black, is_covered & exposed(before)),
        ),
    ]
