"""The Tiling Game. `rules` reads like its statement."""
