"""What a file means: from its text to a machine. Every proof about a machine rests on this package."""
