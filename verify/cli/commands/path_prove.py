"""`python -m verify path prove`: prove the Path Game's shortcuts."""

from argparse import Namespace

from game.claims import PathClaim
from game.console import Exit
from game.errors import InputError
from strategy.source import shipped
from verify.cli.conclusion import conclude, wants_certificate
from verify.engines.path import MAX_WIDTH
from verify.workflows.theorems import prove_shortcuts


def main(arguments: Namespace) -> Exit:
    if (arguments.up_to or 0) > MAX_WIDTH:
        raise InputError(f"every board can be tried up to width {MAX_WIDTH}; beyond that, use --all-sizes")
    wants_certificate(arguments)
    source, claim = shipped("shortcuts.py"), PathClaim(arguments.up_to)
    return conclude(arguments, claim, source, prove_shortcuts(source, claim, arguments.timeout, arguments.memory))
