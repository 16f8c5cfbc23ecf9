"""The ways in which a job ends without an answer."""

import errno

from game.advice import NextStep

_STEP_FOR_ERRNO: dict[int | None, NextStep] = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT), NextStep.FREE_DISK),
    **dict.fromkeys((errno.EFBIG, errno.EMFILE, errno.ENFILE, errno.EAGAIN), NextStep.LIFT_LIMIT),
    errno.ENOMEM: NextStep.FREE_MEMORY,
}


class InputError(ValueError):
    """The user's arguments or files are wrong. The message names the cause."""


class Undecided(Exception):
    """The question is open: a limit was reached, or the method does not apply. The message says which."""

    def __init__(self, cause: str = "", next_step: NextStep | None = None) -> None:
        super().__init__(cause)
        self.next_step = next_step


class OurFault(Exception):
    """Two of our parts disagree, or a job failed in a way that it never should."""


def interruption() -> Undecided:
    return Undecided("interrupted", NextStep.RUN_AGAIN)


def out_of_time(seconds: float) -> Undecided:
    return Undecided(f"time ran out after {seconds:g} s", NextStep.RAISE_TIMEOUT)


def out_of_memory() -> Undecided:
    return Undecided("memory ran out", NextStep.FREE_MEMORY)


def refusal_by_the_system(error: OSError) -> Undecided:
    """Such as a full disk."""
    place = f" ({error.filename})" if isinstance(error.filename, str) else ""
    return Undecided(f"the system refused to go on: {error.strerror or error}{place}", _STEP_FOR_ERRNO.get(error.errno))
