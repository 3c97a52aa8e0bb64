"""Runs Python hand-ins on the cases that `sharik gen` wrote, in one process, and prints the seconds taken.

Usage: run_in_cpython.py TESTS STUDENT_FOLDER...

Only the programs' own runs are timed. Nothing is judged, so the comparison favours CPython.
"""

import sys
import time
from pathlib import Path
from types import CodeType
from typing import NoReturn

OFFSETS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}
Cell = tuple[int, int]


class Stop(BaseException):
    """Ends a program, past any `except Exception` of its own."""


class World:
    """The lab's commands on one field."""

    def __init__(self, rows: list[str]) -> None:
        self.width, self.height = len(rows[0]), len(rows)
        self.columns = [[int(row[x]) for row in reversed(rows)] for x in range(self.width)]
        self.last_move: set[Cell] | None = None

    def inside(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def get(self, x: int, y: int) -> int:
        if x < 0 or y < 0:
            raise IndexError
        return self.columns[x][y]

    def put(self, x: int | None = None, y: int = 0, ball: int = 0) -> set[object] | None:
        if x is None:
            return set()
        if self.get(x, y) != ball:
            self.columns[x][y], self.last_move = ball, None
        return None

    def lines(self, x: int, y: int) -> list[Cell]:
        columns, ball = self.columns, self.columns[x][y]
        if ball == 0:
            return []
        left = right = x
        while left > 0 and columns[left - 1][y] == ball:
            left -= 1
        while right + 1 < self.width and columns[right + 1][y] == ball:
            right += 1
        low = high = y
        while low > 0 and columns[x][low - 1] == ball:
            low -= 1
        while high + 1 < self.height and columns[x][high + 1] == ball:
            high += 1
        row = [(i, y) for i in range(left, right + 1)] if right - left >= 2 else []
        return row + [(x, j) for j in range(low, high + 1)] if high - low >= 2 else row

    def move(self, x: int, y: int, direction: str) -> bool:
        u, v = x + OFFSETS[direction][0], y + OFFSETS[direction][1]
        if not (self.inside(x, y) and self.inside(u, v)):
            return False
        ball, other = self.columns[x][y], self.columns[u][v]
        self.columns[x][y], self.columns[u][v] = other, ball
        if self.last_move == {(x, y), (u, v)}:
            self.last_move = None
        elif ball not in (0, other) and (other == 0 or self.lines(x, y) or self.lines(u, v)):
            self.last_move = {(x, y), (u, v)}
        else:
            self.columns[x][y], self.columns[u][v] = ball, other
            return False
        return True

    def pop(self, x: int, y: int) -> int:
        waiting = self.lines(x, y)
        if not waiting:
            return 0
        found = set(waiting)
        while waiting:
            more = set(self.lines(*waiting.pop())) - found
            found |= more
            waiting += more
        for i, j in found:
            self.put(i, j, 0)
        return len(found)


def stop(*_results: object) -> NoReturn:
    raise Stop


def finishes(program: CodeType, rows: list[str], typed: list[str]) -> bool:
    world, lines = World(rows), iter(typed)
    names = {
        "__name__": "__main__",
        "size_x": world.width,
        "size_y": world.height,
        "get": world.get,
        "set": world.put,
        "move": world.move,
        "pop": world.pop,
        "stop": stop,
        "input": lambda _prompt="": next(lines),
        "print": lambda *_values: None,
    }
    try:
        exec(program, names)  # noqa: S102 (running the hand-in is the point)
    except Stop:
        return True
    except (ValueError, StopIteration):
        return False
    return True


def main() -> None:
    seconds = 0.0
    for part in range(1, 6):
        tests = sorted(Path(sys.argv[1], f"part{part}").glob("*.in"))
        cases = [(field.split(), typed.strip()) for field, _, typed in (t.read_text().partition("\n\n") for t in tests)]
        for student in sys.argv[2:]:
            path = Path(student, f"part{part}.py")
            start = time.perf_counter()
            program = compile(path.read_bytes(), path, "exec")
            on_one_line = finishes(program, cases[0][0], [cases[0][1]])
            for rows, typed in cases:
                if not finishes(program, rows, [typed] if on_one_line else typed.split()):
                    sys.exit(f"{path} could not read its input")
            seconds += time.perf_counter() - start
    print(seconds)


if __name__ == "__main__":
    main()
