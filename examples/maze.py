"""A solver for the 3D maze course: it reads input.txt and writes output.txt. See docs/grading.md."""

import heapq
from pathlib import Path

Point = tuple[int, ...]

# The eighteen moves in the order of their codes, as a sign for each of x, y and z.
MOVES = "+00 -00 0+0 0-0 00+ 00- ++0 +-0 -+0 --0 +0+ +0- -0+ -0- 0++ 0+- 0-+ 0--".split()  # noqa: SIM905
SIGNS = {"+": 1, "-": -1, "0": 0}


def cheapest_path(
    start: Point, goal: Point, codes: dict[Point, Point], size: Point, has_unit_costs: bool
) -> list[tuple[Point, int]] | None:
    """Uniform-cost search. Each point of the path comes with the cost of the move that reached it."""
    frontier = [(0, start, start, 0)]
    reached: dict[Point, tuple[Point, int]] = {}
    while frontier and goal not in reached:
        total, point, parent, cost = heapq.heappop(frontier)
        if point in reached:
            continue
        reached[point] = (parent, cost)
        for code in codes.get(point, ()):
            child = tuple(at + SIGNS[sign] for at, sign in zip(point, MOVES[code - 1]))
            if all(0 <= at < side for at, side in zip(child, size)):
                step = 1 if has_unit_costs else 10 if code <= 6 else 14
                heapq.heappush(frontier, (total + step, child, point, step))
    if goal not in reached:
        return None
    points = [goal]
    while points[-1] != start:
        points.append(reached[points[-1]][0])
    return [(point, reached[point][1]) for point in reversed(points)]


def main() -> None:
    method, *lines = [line.split() for line in Path("input.txt").read_text().splitlines() if line.strip()]
    size, start, goal, _count, *rows = [tuple(map(int, line)) for line in lines]
    path = cheapest_path(start, goal, {row[:3]: row[3:] for row in rows}, size, method == ["BFS"])
    if path is None:
        answer = ["FAIL"]
    else:
        answer = [str(sum(cost for _, cost in path)), str(len(path))]
        answer += [" ".join(map(str, (*point, cost))) for point, cost in path]
    Path("output.txt").write_text("\n".join(answer) + "\n")


if __name__ == "__main__":
    main()
