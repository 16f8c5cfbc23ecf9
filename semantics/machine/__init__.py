"""The machine that every front end produces and every proof is about, and the terms that it is written in."""
