"""The front end for Python. Whatever it accepts means exactly what it means in CPython."""
