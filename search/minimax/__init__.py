"""Who wins a position, from the rules alone, and what follows for a strategy or a lost game."""
