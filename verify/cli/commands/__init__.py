"""A module for each command, with a `main` that takes the parsed arguments and returns the exit code."""
