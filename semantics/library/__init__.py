"""Containers and algorithms, each written once. A front end maps its own names to these."""
