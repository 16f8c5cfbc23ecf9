"""The symbolic engines, SAT and SMT, and certificates with their checker."""
