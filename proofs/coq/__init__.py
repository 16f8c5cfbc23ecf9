"""Coq projects: the hand-written theory, and what is generated beside it."""
