"""`python -m verify theorem`: prove the exposure theorem."""

from argparse import Namespace

from game.claims import ExposureTheorem
from verify.cli.conclusion import conclude, wants_certificate
from verify.engines import theorem
from verify.workflows.proving import run_all


def main(arguments: Namespace) -> int:
    wants_certificate(arguments)
    result = run_all({"minimax": theorem.minimax, "smt": theorem.smt}, arguments.timeout, arguments.memory)
    return conclude(arguments, ExposureTheorem(), None, result)
