"""Symbolic execution, for either language: the store, branches, loops and bounds."""
