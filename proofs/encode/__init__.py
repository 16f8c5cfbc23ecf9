"""From an obligation to a solver's input. Trusted."""
