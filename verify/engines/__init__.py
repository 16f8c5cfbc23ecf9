"""Each engine takes a task and gives an outcome. `table` lists them."""
