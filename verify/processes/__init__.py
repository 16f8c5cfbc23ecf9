"""Forking, and the limits on time and memory."""
