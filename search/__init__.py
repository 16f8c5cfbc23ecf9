"""The explicit engines: exhaustive search, minimax, and adversaries for boards beyond their reach."""
