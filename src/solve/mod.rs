//! Maze to verdict. Knows no text, no I/O and no async.
