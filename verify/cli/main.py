"""Runs a command."""

import os
from collections.abc import Sequence
from importlib import import_module

from game.console import run_guarded
from game.errors import InputError
from verify.cli.arguments import parse


def run(words: Sequence[str]) -> int:
    def command() -> int:
        name, arguments = parse(words)
        if not hasattr(os, "fork"):
            raise InputError("charos-verify does not run on Windows itself: install WSL, and run it there")
        if defines := getattr(arguments, "define", None):
            from game.claims import require_macros

            arguments.define = sorted(set(defines))
            require_macros(arguments.define)
        code: int = import_module(f"verify.cli.commands.{name}").main(arguments)
        return code

    return run_guarded(command)
