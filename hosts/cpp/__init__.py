"""Builds a C++ solution together with the shim that hosts it."""
