"""Whole jobs, made of engines and processes."""
