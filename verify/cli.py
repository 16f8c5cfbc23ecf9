"""Runs a command, and turns whatever goes wrong into a message and an exit code."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from game.errors import InputError, Undecided
from verify.arguments import parse

BAD_INPUT, UNDECIDED, OUR_FAULT = 2, 3, 4


def main(words: Sequence[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A file's name may be any bytes.
    command, arguments = parse(words)
    try:
        code: int = import_module(f"verify.commands.{command}").main(arguments)
        sys.stdout.flush()
        return code
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return BAD_INPUT
    except (Undecided, KeyboardInterrupt) as error:
        print(f"undecided: {str(error) or 'interrupted'}", file=sys.stderr)
        return UNDECIDED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return UNDECIDED
    except Exception:
        import traceback

        print(f"{traceback.format_exc()}This is a fault in charos-verify, and no verdict.", file=sys.stderr)
        return OUR_FAULT
