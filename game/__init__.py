"""The rules of both games, and the words in which we make claims about them. Standard library only."""
