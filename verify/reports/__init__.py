"""Results as text, JSON, citations and pictures."""
