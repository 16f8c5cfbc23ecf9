"""The Path Game."""
