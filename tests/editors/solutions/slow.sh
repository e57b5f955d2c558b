#!/bin/sh
# Right, but slow enough to be cancelled. Each run leaves a line in `runs`.
echo run >>runs
sleep 1
exec "$MAZE_LSP_BINARY" solve
