"""How each of our programs ends: with an exit code, and with a message for whatever went wrong."""

import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum

from game.errors import InputError, OurFault, Undecided, describe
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
    except (Undecided, KeyboardInterrupt) as error:
        return _undecided(str(error) or "interrupted")
    except MemoryError:
        return _undecided("memory ran out")
    except OSError as error:
        _discard(1)
        return _complain(Exit.UNDECIDED, "") if isinstance(error, BrokenPipeError) else _undecided(describe(error))
    except Exception as error:
        import traceback

        if lack := shortage():
            return _undecided(f"{lack}, which may be why we failed: {type(error).__name__}")
        cause = f"{error}\n" if isinstance(error, OurFault) else traceback.format_exc()
        return _complain(Exit.OUR_FAULT, f"{cause}This is a fault in charos-verify, and no verdict.")


def _prepare_streams() -> None:
    """The number of a closed stream would go to the next file that we open."""
    for descriptor, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        if stream is None:
            _discard(descriptor)
    sys.stderr = sys.stderr or open(2, "w", errors="backslashreplace", closefd=False)  # noqa: SIM115
    if sys.stdout is None:
        raise Undecided("standard output is closed; send it to /dev/null instead")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A file's name may be any bytes.


def _undecided(reason: str) -> Exit:
    from game.advice import next_step

    return _complain(Exit.UNDECIDED, f"undecided: {reason}\nNext step: {next_step(reason)}")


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
