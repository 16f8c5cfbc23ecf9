"""Reads a file, without running it, into a machine. Each language's front end only lowers to what is here."""
