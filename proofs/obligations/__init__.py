"""What must be shown for each kind of claim. Beside each module is the argument that this is enough."""
