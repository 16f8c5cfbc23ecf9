"""Whether this system gives us less than a judge would. A failure may then be its doing, however it shows."""

import sys

if sys.platform != "win32":  # That is turned away later. Once memory is short, nothing can be imported.
    import resource

_ENOUGH = {
    "RLIMIT_AS": (3 << 30, "memory"),
    "RLIMIT_DATA": (3 << 30, "memory"),
    "RLIMIT_STACK": (4 << 20, "memory"),
    "RLIMIT_NOFILE": (64, "room for open files"),
    "RLIMIT_NPROC": (256, "room for processes"),
}
"""A solution has 2 GB, and 1 GB of addresses for its stack."""


def shortage() -> str | None:
    for name, (enough, what) in _ENOUGH.items() if sys.platform != "win32" else ():
        if 0 <= resource.getrlimit(getattr(resource, name))[0] < enough:
            return f"the system allows less {what} than a judge does"
    return None
