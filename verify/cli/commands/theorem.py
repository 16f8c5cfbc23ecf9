"""`python -m verify theorem`: prove the exposure theorem."""

from argparse import Namespace

from game.claims import ExposureTheorem
from game.console import Exit
from verify.cli.conclusion import conclude, wants_certificate
from verify.workflows.theorems import prove_exposure_theorem


def main(arguments: Namespace) -> Exit:
    wants_certificate(arguments)
    result = prove_exposure_theorem(arguments.engine == "coq", arguments.timeout, arguments.memory)
    return conclude(arguments, ExposureTheorem(), None, result)
