"""The classes of the library that have a model, and what each may be made of."""

from semantics.cpp.tree import Type

ARRAYS = "array", "std::array", "std::bitset"
VECTORS = "std::vector", "std::deque", "std::list", "std::basic_string"
ADAPTORS = "std::queue", "std::stack", "std::priority_queue"
LISTS = *ARRAYS, *VECTORS, "std::initializer_list"
ORDERED = "std::set", "std::multiset", "std::map"
SETS = *ORDERED, "std::unordered_set", "std::unordered_map"
MAPS = "std::map", "std::unordered_map"
BOXES = "std::unique_ptr", "std::optional"
"""Each holds one object or none, by value. So that object ends with its box, or when the box is assigned or moved."""
EMPTIES = {"std::unique_ptr": "null", "std::optional": "std::nullopt_t"}
"""What stands for an empty box of each kind. To an `optional`, `nullptr` is a value like any other."""
ITERATORS = "pointer", "std::iterator"
TUPLES = "std::pair", "std::tuple"
ORDERS = "std::less", "std::greater"
BIT = "std::_Bit_reference"


def is_modelled(type_: Type) -> bool:
    """A value is copied and swapped as a whole, so only its own outermost parts may refer to anything else."""
    kind, arguments = type_.kind, type_.arguments
    if kind == "struct" and any(each.kind == "std::initializer_list" for each in _parts(type_)):
        return False
    if kind in (*TUPLES, "struct"):
        return all(each.kind == "reference" or not holds_references(each) for each in _parts(type_))
    if kind in ADAPTORS and not (arguments[1].kind in VECTORS and arguments[1].element is type_.element):
        return False
    if kind in (*VECTORS, *SETS) and arguments[-1].kind != "std::allocator":
        return False
    if kind == "std::basic_string" and arguments[1].kind != "std::char_traits":
        return False
    if kind == "std::unique_ptr" and arguments[1].kind != "std::default_delete":
        return False
    return kind not in (*LISTS, *SETS, *BOXES) or not any(map(holds_references, _items(type_)))


def unknown_type(type_: Type) -> tuple[str, str]:
    """Its refusal."""
    plain = "a struct with no base, bit field, destructor or copying of its own"
    return f"the type `{type_.spelling}`", f"use integers, `vector`, `set`, `map`, or {plain}"


def may_be_kept(type_: Type) -> bool:
    """The items of an `initializer_list` may end before it does."""
    return all(each.kind != "std::initializer_list" for each in (type_, *type_.arguments))


def holds_references(type_: Type) -> bool:
    """An item of a `vector<bool>` is one in all but name."""
    return type_.kind in ("reference", BIT) or any(each.kind == "reference" for each in _parts(type_))


def _parts(type_: Type) -> list[Type]:
    return [*type_.arguments] if type_.kind in TUPLES else [each.type for each in type_.fields]


def _items(container: Type) -> tuple[Type, ...]:
    return container.arguments[: 2 if container.kind in MAPS else 1]
