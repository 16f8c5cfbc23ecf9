"""Decides whether a certificate shows what it says. Trusted, and in need of the standard library alone."""
