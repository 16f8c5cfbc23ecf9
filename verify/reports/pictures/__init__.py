"""Pictures of a game: for the terminal, for write-ups, and as a page to step through."""
