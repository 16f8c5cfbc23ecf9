"""The models of the standard library. `signatures` lists the calls that are accepted, and `dispatch` routes them."""
