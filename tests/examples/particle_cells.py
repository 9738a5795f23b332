#!/usr/bin/env python3
"""Runs the example on files of its own making: particle_cells.py [LAUNCHER...] PROGRAM"""

import math
import random
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

COMMAND = sys.argv[1:]
THREE_POINTS = "particles 3\ncells 2\nfullest 2\ncentre 0.16667 1.00000 2.00000\n"


def run(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, check=False)


class ParticleCells(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def file(self, content: str, encoding: str = "utf-8") -> Path:
        path = self.folder / "points.xyz"
        path.write_bytes(content.encode(encoding))
        return path

    def assert_prints(self, expected: str, *arguments: str | Path) -> None:
        result = run(*arguments)
        self.assertEqual((result.returncode, result.stdout), (0, expected), result.stderr)

    def assert_refuses(self, cause: str, *arguments: str | Path) -> None:
        result = run(*arguments)
        self.assertEqual((result.returncode, result.stdout), (1, ""), result.stderr)
        self.assertRegex(result.stderr, cause)

    def test_block_of_fluid(self) -> None:
        self.assert_prints("particles 262144\ncells 4096\nfullest 64\ncentre 0.50000 0.50000 0.50000\n")

    def test_random_cloud(self) -> None:
        generator = random.Random(7)
        # Multiples of 2^-10 sum exactly, in any order.
        points = [[round(generator.gauss(axis, 2) * 1024) / 1024 for axis in (-1, 0, 5)] for _ in range(50_001)]
        cells = Counter(tuple(math.floor(value / 0.3) for value in point) for point in points)
        centre = " ".join(f"{sum(axis) / len(points):.5f}" for axis in zip(*points, strict=True))
        expected = f"particles {len(points)}\ncells {len(cells)}\nfullest {max(cells.values())}\ncentre {centre}\n"
        self.assert_prints(expected, self.file("".join(f"{x} {y} {z}\n" for x, y, z in points)), "0.3")

    def test_ways_to_write_a_file(self) -> None:
        for content in (
            "0.25 1 2\n0.75 1 2\n-0.5 1 2",
            "\ufeff0.25,1,2\r\n\r\n0.75, 1 ,2\r\n \t\r\n-0.5\t1\t2\r\n",
            "\n  +.25  1.  2e0  \n7.5E-1 1 2\n-0.5 1 2\n\n",
        ):
            with self.subTest(content):
                self.assert_prints(THREE_POINTS, self.file(content), "1")

    def test_farthest_cells_stay_apart(self) -> None:
        low, high = -(2**20), 2**20 - 0.5
        corners = "".join(f"{x} {y} {z}\n" for x in (low, high) for y in (low, high) for z in (low, high))
        self.assert_prints(
            "particles 8\ncells 8\nfullest 1\ncentre -0.25000 -0.25000 -0.25000\n", self.file(corners), "1"
        )

    def test_bad_lines(self) -> None:
        causes = {
            "three numbers": [
                "1 2",
                "1 2 3 4",
                "x y z",
                "1 2 3m",
                "1-2-3",
                "1,,2,3",
                "1;2;3",
                "1,5 2,5 3,5",
                "1 2 3\0",
            ],
            "NaN or infinite": ["nan 0 0", "0 inf 0", "0 0 -Infinity", "1e999 0 0"],
            "larger cell size": ["1048576 0 0", "0 -1048576.5 0", "0 0 1e300"],
        }
        for cause, lines in causes.items():
            for line in lines:
                with self.subTest(line):
                    self.assert_refuses(f"points.xyz, line 3: .*{cause}", self.file(f"0 0 0\n\n{line}\n1 1 1\n"), "1")

    def test_bad_sizes(self) -> None:
        for size in ("0", "-1", "nan", "inf", "", "big", "1cm", "0,5", "1e-999"):
            with self.subTest(size):
                self.assert_refuses(f"cell size .* '{size}'", self.file("0 0 0\n"), size)
        self.assert_refuses("line 1: .*larger cell size", self.file("1 1 1\n"), "1e-320")

    def test_bad_files(self) -> None:
        self.assert_refuses("holds no points", self.file(""), "1")
        self.assert_refuses("holds no points", self.file("\ufeff\r\n \n"), "1")
        self.assert_refuses("line 1", self.file("1 2 3\n", "utf-16"), "1")
        self.assert_refuses("absent.xyz: No such file", self.folder / "absent.xyz", "1")
        self.assert_refuses("Is a directory", self.folder, "1")

    def test_wrong_argument_count(self) -> None:
        self.assert_refuses("usage", "points.xyz")
        self.assert_refuses("usage", "points.xyz", "1", "more")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
