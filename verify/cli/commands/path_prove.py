"""`python -m verify path prove`: prove the Path Game's shortcuts."""

from argparse import Namespace

from game.claims import PathClaim
from game.console import Exit
from game.errors import InputError
from semantics.source import shipped
from verify.cli.conclusion import conclude, wants_certificate
from verify.engines.path import MAX_WIDTH
from verify.workflows.theorems import prove_shortcuts


def main(arguments: Namespace) -> Exit:
    in_coq = arguments.engine == "coq"
    if (arguments.up_to or 0) > MAX_WIDTH and not in_coq:
        raise InputError(f"every board can be tried up to width {MAX_WIDTH}; beyond that, use --all-sizes")
    wants_certificate(arguments)
    source, claim = shipped("shortcuts.py"), PathClaim(arguments.up_to)
    result = prove_shortcuts(source, claim, in_coq, arguments.timeout, arguments.memory)
    return conclude(arguments, claim, source, result)
