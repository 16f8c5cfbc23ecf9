"""Proves or refutes strategies for the IOI 2026 Tiling Game. `prove` is the command line's main job as one call."""

from verify.api import Counterexample, EngineReport, Report, Undefined, UsageError, prove

__version__ = "1.1.0"
__all__ = ["Counterexample", "EngineReport", "Report", "Undefined", "UsageError", "prove"]
