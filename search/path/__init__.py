"""Brute force for the Path Game."""
