"""Looks for a lost game where no search can finish. It never proves anything."""
