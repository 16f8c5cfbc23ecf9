"""Tells a game of a translated file in that file's own lines and names. No verdict rests on it."""
