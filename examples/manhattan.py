"""Manhattan distance for tiles. Try: searchlab audit BOARD --command 'python3 manhattan.py'."""

import json
import sys

puzzle = json.loads(sys.stdin.readline())["instance"]
width: int = puzzle["width"]
home = {tile: divmod(cell, width) for cell, tile in enumerate(puzzle["goal"])}
for line in sys.stdin:
    board: list[int] = json.loads(line)["board"]
    places = [(divmod(cell, width), home[tile]) for cell, tile in enumerate(board) if tile != 0]
    print(sum(abs(at[0] - to[0]) + abs(at[1] - to[1]) for at, to in places), flush=True)
