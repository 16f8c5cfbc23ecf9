"""How each of our programs ends: with an exit code, and with a message for whatever went wrong."""

import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum

from game.advice import NextStep
from game.errors import InputError, OurFault, Undecided, interruption, out_of_memory, refusal_by_the_system
from game.shortage import shortage
from game.text import printable


class Exit(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    OUR_FAULT = 4

    @property
    def meaning(self) -> str:
        return ("proved, valid or won", "refuted, invalid or lost", "bad input", "undecided", "our own fault")[self]


def run_guarded(command: Callable[[], int]) -> int:
    try:
        _prepare_streams()
        try:
            return command()
        finally:
            sys.stdout.flush()
    except InputError as error:
        return _complain(Exit.BAD_INPUT, f"error: {error}")
    except Undecided as obstacle:
        return _undecided(obstacle)
    except KeyboardInterrupt:
        return _undecided(interruption())
    except MemoryError:
        return _undecided(out_of_memory())
    except OSError as error:
        _discard(1)
        if isinstance(error, BrokenPipeError):
            return _complain(Exit.UNDECIDED, "")
        return _undecided(refusal_by_the_system(error))
    except Exception as error:
        import traceback

        if lack := shortage():
            return _undecided(
                Undecided(f"{lack}, which may be why we failed: {type(error).__name__}", NextStep.LIFT_LIMIT)
            )
        cause = f"{error}\n" if isinstance(error, OurFault) else traceback.format_exc()
        return _complain(Exit.OUR_FAULT, f"{cause}This is a fault in charos-verify, and no verdict.")


def _prepare_streams() -> None:
    """The number of a closed stream would go to the next file that we open."""
    for descriptor, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        if stream is None:
            _discard(descriptor)
    sys.stderr = sys.stderr or open(2, "w", errors="backslashreplace", closefd=False)  # noqa: SIM115
    if sys.stdout is None:
        raise Undecided("standard output is closed; send it to /dev/null instead", NextStep.OPEN_OUTPUT)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A file's name may be any bytes.


def _undecided(obstacle: Undecided) -> Exit:
    advice = f"\nNext step: {obstacle.next_step}" if obstacle.next_step else ""
    return _complain(Exit.UNDECIDED, f"undecided: {obstacle}{advice}")


def _complain(code: Exit, message: str) -> Exit:
    try:
        print(
            "\n".join(map(printable, message.expandtabs().split("\n"))),
            end="\n" * bool(message),
            file=sys.stderr,
            flush=True,
        )
    except OSError:
        _discard(2)
    return code


def _discard(descriptor: int) -> None:
    """Python flushes its streams at exit, and a failure then would replace our exit code."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
