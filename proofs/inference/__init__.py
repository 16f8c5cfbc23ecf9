"""Proposes an invariant for a machine. None of it is trusted: the obligations check whatever it finds."""
