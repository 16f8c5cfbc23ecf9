"""A small module for each solver."""
