"""Every block sequence on one board, with equal states merged."""
