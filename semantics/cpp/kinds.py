"""The classes of the library that have a model, and what each may be made of."""

from semantics.cpp.tree import Type

ARRAYS = "array", "std::array", "std::bitset"
VECTORS = "std::vector", "std::deque", "std::basic_string"
ADAPTORS = "std::queue", "std::stack", "std::priority_queue"
LISTS = *ARRAYS, *VECTORS, "std::initializer_list"
SETS = "std::set", "std::map", "std::unordered_set", "std::unordered_map"
ORDERED, MAPS = SETS[:2], SETS[1::2]
ITERATORS = "pointer", "std::iterator"
TUPLES = "std::pair", "std::tuple"
ORDERS = "std::less", "std::greater"
BIT = "std::_Bit_reference"


def is_modelled(type_: Type) -> bool:
    """A value is copied and swapped as a whole, so only its own outermost parts may refer to anything else."""
    kind, arguments = type_.kind, type_.arguments
    if kind in (*TUPLES, "struct"):
        return all(each.kind == "reference" or not holds_references(each) for each in _parts(type_))
    if kind in ADAPTORS and not (arguments[1].kind in VECTORS and arguments[1].element is type_.element):
        return False
    if kind in (*VECTORS, *SETS) and arguments[-1].kind != "std::allocator":
        return False
    if kind == "std::basic_string" and arguments[1].kind != "std::char_traits":
        return False
    return kind not in (*ARRAYS, *VECTORS, *SETS, "std::initializer_list") or not any(
        map(holds_references, _items(type_))
    )


def holds_references(type_: Type) -> bool:
    """An item of a `vector<bool>` is one in all but name."""
    return type_.kind in ("reference", BIT) or any(each.kind == "reference" for each in _parts(type_))


def _parts(type_: Type) -> list[Type]:
    return [*type_.arguments] if type_.kind in TUPLES else [each.type for each in type_.fields]


def _items(container: Type) -> tuple[Type, ...]:
    return container.arguments[: 2 if container.kind in MAPS else 1]
