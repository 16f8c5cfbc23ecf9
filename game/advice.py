"""What a user can do about an `undecided`. The step is given where the cause arises, and travels with it."""

from collections.abc import Iterable
from enum import StrEnum, unique


@unique
class NextStep(StrEnum):
    """In order of precedence: while an earlier one is needed, a later one is unlikely to help."""

    RUN_AGAIN = "Run it again, and let it finish."

    # The machine and its tools
    LIFT_LIMIT = "Lift that limit of the system's, as with `ulimit`, and run it again."
    FREE_DISK = "Free some disk space, or set TMPDIR."
    MOVE_CACHE = "Set XDG_CACHE_HOME to a folder that has room, and from which programs may run."
    OPEN_OUTPUT = "Send standard output to /dev/null instead of closing it."
    SHOW_PROCESSES = "Run it where /proc can be read."
    REINSTALL = "Install charos-verify again, with its dependencies."
    INSTALL_COQ = "Install Coq, with `sudo apt install coq libcoq-stdlib make`."
    INSTALL_COQ_LIBRARY = "Run `sudo apt install libcoq-stdlib`, or `opam install rocq-stdlib`."
    USE_TESTED_COQ = "Use Coq 8.16 or Rocq 9.2, which are tested."
    SET_CXX = "Set CXX to a g++ from 12 to 16. From 13 on, it has all that the IOI's has."
    INSTALL_GXX = "Install a working g++, such as Debian's."
    SPARE_THE_COMPILER = "Run it again with more memory free, and with no `ulimit` on time or on the size of files."
    USE_X86 = "Run it on an x86 machine."

    # A certificate
    UPGRADE = "Install a newer charos-verify."
    USE_ITS_PYTHON = "Check it with the Python that its manifest names."
    USE_ITS_RELEASE = "Check it with the release that wrote it, or prove the claim afresh."
    GIVE_MACRO = "Read the macro's value, and add it with `--define`."
    GIVE_COPY = "Read the source, and add `--strategy FILE` with your own copy."
    PROVE_AFRESH = "Read the source, and prove the claim afresh."
    GRADE = "Use `grade`, which judges time and memory apart from the moves."

    # The file
    BOUND_THE_CLAIM = "Use `--up-to 100`, which is the contest's claim, in place of `--all-sizes`."
    MEND_UNDEFINED = "Mend the undefined behaviour that is named."
    SET_VARIABLES = "Set each variable before it is read, and use no memory that is freed or out of bounds."
    BE_DETERMINISTIC = "Make the moves depend on N, M and the blocks alone, and remove any use that is named."
    REMOVE_DEAD_CODE = "Remove that code if it is dead, or write it with only integers, indexing and assignment."
    AVOID_MISREADING = "Write that line in another way, and report the file: the fault is ours."
    WRITE_STANDARD_CPP = "Rewrite what clang objects to in standard C++: g++ accepts more than that."
    KEEP_TO_SUBSET = "Rewrite what is named within the subset that docs/subset.md describes."
    CHECK_SIZES = "It holds on small boards. Look for an array, a type or a constant that is too small for this one."
    BOUND_THE_LOOP = "Give that loop a plain bound, such as a counter that runs over the rows."
    GUARD_THE_LINE = (
        "Make that line safe in the state that is shown, as with a test or a larger array. Or keep the free slots in a "
        "way that docs/subset.md lists under What inference finds."
    )
    KEEP_SLOTS_PLAINLY = "Keep the free slots in a way that docs/subset.md lists under What inference finds."

    # The options
    DROP_UNROLL = "Leave out `--unroll`, and the induction will be tried."
    RAISE_MEMORY = "Raise `--memory`."
    FREE_MEMORY = "Give the command more memory."
    SHRINK_BOARD = "Try a smaller board."
    RAISE_TIMEOUT = "Raise `--timeout`."
    RUN_INSTEAD = "Prove the small boards by running the file, with `--up-to 3 --engine exhaustive`."
    SHRINK_POSITION = "Try a position with fewer free slots, or subtask 5."
    DROP_COQ = "Leave out `--engine coq`, and the solvers will be tried."
    USE_SMT = "Use `--engine smt`."


def most_pressing(steps: Iterable[NextStep | None]) -> NextStep | None:
    given = set(steps)
    return next((step for step in NextStep if step in given), None)
