"""An exact snapshot of all that a Python solution can reach from its module: values, order, and which are one object.

Equal snapshots mean equal behaviour. An object whose insides we cannot read means no snapshot, and so no merging.
"""

import array
import builtins
import collections
import ctypes
import functools
import gc
import itertools
import marshal
import sys
import types
import warnings
from collections.abc import Callable, Iterable
from typing import Any

from hosts.python.environment import MODULE_NAME, Environment, View
from hosts.python.purity import FILE_NAME, SET_ORDER, Doubt, Solution, has_fixed_hash

NEWEST_TESTED_PYTHON = 3, 15
"""On any later one, an object that only CPython's internals can show is taken to be unreadable."""

_ATOMS = frozenset({int, bool, str, bytes, float, complex, type(None), type(...)})
_IMMUTABLE_TYPE, _HEAP_TYPE = 1 << 8, 1 << 9

Reader = Callable[[Any], Iterable[object]]


class _Opaque(Exception):
    pass


class Snapshots:
    def __init__(self, solution: Solution, doubt: Doubt) -> None:
        self._doubt = doubt
        self._atoms = frozenset() if solution.compares_identity else _ATOMS
        self._fixed: dict[int, object] = {}
        """Objects that every environment shares, and which their address therefore names."""
        self._generated: dict[types.CodeType, int] = {}
        self._fix_constants(solution.code)

    def snapshot(self, environment: Environment) -> tuple[bytes] | None:
        fixed, atoms = self._fixed, self._atoms
        seen: dict[int, tuple[int, object]] = {id(environment): (0, None)}
        if "builtins" not in environment.views:  # Then they are as they were, and not worth the time.
            seen[id(environment.builtins)] = 1, None
        readers: dict[type, Reader] = {}
        words: list[object] = []
        stack = list(environment.state())
        try:
            while stack:
                thing = stack.pop()
                kind = type(thing)
                if kind in atoms:
                    words.append(thing)
                elif id(thing) in seen:
                    words.append((seen[id(thing)][0],))
                elif id(thing) in fixed or self._fix_if_shared(thing, environment):
                    words.append((-id(thing),))
                else:
                    seen[id(thing)] = len(seen), thing  # Kept alive, so that no other object takes its address.
                    if kind in _ATOMS:
                        words.append(thing)
                        continue
                    if kind is types.CodeType:
                        words.append((None, self._generated.setdefault(thing, len(self._generated))))  # type: ignore[arg-type]
                        continue
                    if kind not in readers:
                        readers[kind] = _NATIVE.get(kind) or _reader(kind)
                    if isinstance(thing, set | frozenset) and not all(map(has_fixed_hash, thing)):
                        self._doubt(SET_ORDER)
                    parts = list(readers[kind](thing))
                    if atoms.issuperset(map(type, parts)):
                        words.append(parts)
                    else:
                        words.append((len(parts), None))
                        stack += parts
                    stack.append(kind)
        except _Opaque:
            return None
        return (marshal.dumps(words, 2),)  # Later versions also record which equal values are one object.

    def _fix_constants(self, constant: object) -> None:
        self._fixed[id(constant)] = constant
        for part in constant.co_consts if isinstance(constant, types.CodeType) else ():
            self._fix_constants(part)

    def _fix_if_shared(self, thing: Any, environment: Environment) -> bool:
        """Recognise a class, function or module of a library, which the environment watches for changes."""
        if isinstance(thing, type):
            shared = thing.__module__ != MODULE_NAME and (not _is_python_class(thing) or _is_published(thing))
        elif type(thing) is types.FunctionType:
            shared = thing.__globals__ is not environment.names and _is_published(thing)
        elif type(thing) is dict:
            name = thing.get("__name__")
            shared = (
                type(name) is str and name != MODULE_NAME and getattr(sys.modules.get(name), "__dict__", 0) is thing
            )
        else:
            shared = type(thing) is types.ModuleType and thing.__name__ != MODULE_NAME
        if shared:
            self._fixed[id(thing)] = thing
        return shared


def _is_published(thing: Any) -> bool:
    found: object = sys.modules.get(thing.__module__)
    for name in thing.__qualname__.split("."):
        found = getattr(found, name, None)
    is_a_shared_stand_in = thing.__module__ == Environment.__module__ and not thing.__qualname__.startswith(
        "Environment."
    )
    return thing.__module__ != MODULE_NAME and (found is thing or is_a_shared_stand_in)


def _is_python_class(kind: type) -> bool:
    """Whether a class adds nothing to its instances but a dict and slots."""
    written_in_c = isinstance(vars(kind).get("__new__"), types.BuiltinFunctionType)
    return kind.__flags__ & (_HEAP_TYPE | _IMMUTABLE_TYPE) == _HEAP_TYPE and not written_in_c


def _reader(kind: type) -> Reader:
    native = next(base for base in kind.__mro__ if not _is_python_class(base))
    read_native = _NATIVE.get(native) or _BY_NAME.get(f"{native.__module__}.{native.__name__}")
    if native.__module__ == "numpy" and native.__name__.startswith(("int", "uint", "bool", "float")):
        read_native = _array
    if read_native is None:
        raise _Opaque
    if kind is native:
        return read_native
    members = [member for base in kind.__mro__ if _is_python_class(base) for member in vars(base).values()]
    slots = [member for member in members if type(member) is types.MemberDescriptorType]
    has_dict = kind.__dictoffset__ != 0 and native is not type

    def read(thing: Any) -> Iterable[object]:
        yield from read_native(thing)
        yield from (_if_set(functools.partial(slot.__get__, thing)) for slot in slots)
        if has_dict:
            yield object.__getattribute__(thing, "__dict__")

    return read


def _if_set(get: Callable[[], object]) -> tuple[object, ...]:
    try:
        return (get(),)
    except (AttributeError, ValueError):
        return ()


def _function(thing: types.FunctionType) -> Iterable[object]:
    return (
        *(thing.__code__, thing.__globals__, thing.__name__, thing.__doc__, thing.__dict__ or None),
        *(thing.__defaults__, thing.__kwdefaults__, thing.__closure__),
    )


def _class(thing: type) -> Iterable[object]:
    # The set of abstract methods follows from the rest, and its order is never seen.
    members = {name: member for name, member in vars(thing).items() if name != "__abstractmethods__"}
    return thing.__name__, thing.__bases__, *_pairs(members)


def is_tested_python() -> bool:
    has_usual_objects = sys.implementation.name == "cpython" and "t" not in sys.abiflags  # Not free-threaded
    return has_usual_objects and sys.version_info[:2] <= NEWEST_TESTED_PYTHON


def _require_tested_python() -> None:
    if not is_tested_python():
        raise _Opaque


def _referents(thing: object) -> list[object]:
    _require_tested_python()
    return gc.get_referents(thing)


def _set(thing: Any) -> Iterable[object]:
    """A set's order depends on its history, so the snapshot holds its hash table. See CPython's setobject.h."""
    _require_tested_python()
    fill, used, mask, table, _, finger = (ctypes.c_ssize_t * 6).from_address(id(thing) + object.__basicsize__)
    base: Any = set if isinstance(thing, set) else frozenset
    if used != base.__len__(thing) or mask & (mask + 1) or not used <= fill <= mask:
        raise _Opaque
    entries = (ctypes.c_ssize_t * (2 * mask + 2)).from_address(table)
    return fill, finger, bytes(map(bool, entries[0::2])), marshal.dumps(entries[1::2], 2), *base.__iter__(thing)


def _generator(thing: Any) -> Iterable[object]:
    """Where it stands, which locals are set, and every object that its frame holds, the value stack included."""
    frame = thing.gi_frame
    if frame is None:
        return ()
    if thing.gi_code.co_filename != FILE_NAME:  # Only the solution's loops are made to show their index.
        raise _Opaque
    bound = " ".join(frame.f_locals)
    held = [part for part in _referents(thing) if part is not frame]
    return frame.f_lasti, bound, *held


def _reduced(thing: Any) -> Iterable[object]:
    with warnings.catch_warnings(action="ignore"):
        try:
            return thing.__reduce__()[1:]  # type: ignore[no-any-return]
        except TypeError:
            raise _Opaque from None


def _array(thing: Any) -> Iterable[object]:
    base = thing.base
    if thing.dtype.kind not in "biuf" or not (base is None or type(base) is type(thing)):
        raise _Opaque
    # A view shares the memory of its base, from some offset.
    offset = None if base is None else thing.ctypes.data - base.ctypes.data
    geometry = repr((thing.shape, thing.strides, thing.flags.writeable))
    return thing.dtype.str, geometry, thing.tobytes(), base, offset


def _pairs(thing: Any) -> Iterable[object]:
    return *dict.keys(thing), *dict.values(thing)


def _with_dict(read: Reader) -> Reader:
    return lambda thing: (*read(thing), thing.__dict__)


_NATIVE: dict[type, Reader] = {
    object: lambda thing: (),
    int: lambda thing: (int.__add__(thing, 0),),
    str: lambda thing: (str.encode(thing, errors="surrogatepass"),),
    list: list.__iter__,
    tuple: tuple.__iter__,
    dict: _pairs,
    set: _set,
    frozenset: _set,
    range: lambda thing: (thing.start, thing.stop, thing.step),
    slice: lambda thing: (thing.start, thing.stop, thing.step),
    bytearray: lambda thing: (bytes(memoryview(thing)),),
    array.array: lambda thing: (thing.typecode, array.array.tobytes(thing)),
    collections.deque: lambda thing: (thing.maxlen, *collections.deque.__iter__(thing)),
    collections.defaultdict: lambda thing: (thing.default_factory, *_pairs(thing)),
    collections.OrderedDict: _with_dict(lambda thing: (*collections.OrderedDict.keys(thing), *_pairs(thing))),
    type: _class,
    View: lambda thing: (vars(thing),),
    types.FunctionType: _function,
    types.GeneratorType: _generator,
    types.CellType: lambda thing: _if_set(lambda: thing.cell_contents),
    types.MethodType: lambda thing: (thing.__func__, thing.__self__),
    types.BuiltinFunctionType: lambda thing: (thing.__qualname__, thing.__module__, thing.__self__),
    types.MethodWrapperType: lambda thing: (thing.__qualname__, thing.__self__),
    types.SimpleNamespace: lambda thing: (vars(thing),),
    types.MappingProxyType: _referents,
    types.GenericAlias: lambda thing: (thing.__origin__, thing.__args__),
    types.UnionType: lambda thing: thing.__args__,
    property: lambda thing: (thing.fget, thing.fset, thing.fdel),
    staticmethod: _with_dict(lambda thing: (thing.__func__,)),
    classmethod: _with_dict(lambda thing: (thing.__func__,)),
    functools.partial: _with_dict(lambda thing: (thing.func, thing.args, thing.keywords)),
    **dict.fromkeys(
        (
            types.GetSetDescriptorType,
            types.MemberDescriptorType,
            types.WrapperDescriptorType,
            types.MethodDescriptorType,
        ),
        lambda thing: (thing.__objclass__, thing.__name__),
    ),
    # Iterators over dicts and sets are left out: what they reduce to hides which container they belong to.
    **dict.fromkeys(
        (type(iter([])), type(reversed([])), type(iter(())), type(iter(range(0))), enumerate, zip, map, reversed),
        _reduced,
    ),
    **dict.fromkeys((itertools.count, itertools.cycle, itertools.repeat), _reduced),
}

# Classes of modules that we would rather not import, or that have no public name, or that not every Python has.
_BY_NAME: dict[str, Reader] = {
    "builtins.frozendict": lambda thing: _pairs(dict(vars(builtins)["frozendict"].items(thing))),
    "builtins.sentinel": lambda thing: (thing.__name__,),
    "_random.Random": lambda thing: (marshal.dumps(sys.modules["_random"].Random.getstate(thing), 2),),
    "_collections._tuplegetter": _reduced,
    "collections._tuplegetter": _reduced,
    "_abc._abc_data": lambda thing: (),
    "functools._lru_cache_wrapper": lambda thing: (repr(thing.cache_info()), *_referents(thing)),
    "functools._lru_list_elem": lambda thing: (),
    "operator.itemgetter": _reduced,
    "operator.attrgetter": _reduced,
    "numpy.ndarray": _array,
    "numpy.ufunc": lambda thing: (repr(thing), *_referents(thing)),
    "numpy._ArrayFunctionDispatcher": lambda thing: (thing.__module__, thing.__qualname__),
    "typing.Generic": lambda thing: (),
}
