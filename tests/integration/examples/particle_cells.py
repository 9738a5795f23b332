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
            "0.25 1 2\r0.75 1 2\r-0.5 1 2\r",
            "Scan 12\n# taken 2 3 4\n\nx,y,z\nm,m,m\n0.25,1,2,\n,,\n0.75,1,2\n# 9,9,9\n-0.5,1,2,,\n",
            "My x y z scan\n0.25 1 2 # first, of 3\n0.75 1 2\n-0.5 1 2\n",
            '"X";"Y";"Z"\n"0,25";"1";"2"\n0,750;1;2\n;;\n-0,5;1,0;2\n',
            "0,250\t1,000\t2,000\n0,750\t1,000\t2,000\n-0,500\t1,000\t2,000\n",
            "# x y z\n0.25 1 2 255 0 0\n0.75 1 2 0 255 0\n-0.5 1 2 0 0 255\n",
            '0.25,1,2,7,"a; b, c"\n0.75,1,2,,d\n-0.5,1,2,9,\n',
        ):
            with self.subTest(content):
                self.assert_prints(THREE_POINTS, self.file(content), "1")

    def test_header_names_the_columns(self) -> None:
        for header, line in (
            ("id,x,y,z", "7,{},1,2"),
            (",x,y,z", "0,{},1,2"),
            ("z y x", "2 1 {}"),
            ("id;y;z;x", "7;1;2;{}"),
            ("# columns: id x y z", "7 {} 1 2"),
            ("//id,X,Y,Z", "7,{},1,2"),
            ("part name\tZ (mm)\tpos_x\tY [mm]", "left ear\t2\t{}\t1"),
            ("n_x,n_y,n_z,x,y,z", "0,0,1,{},1,2"),
            ("east,north,height", "{},1,2"),
        ):
            with self.subTest(header):
                lines = [header, *(line.format(x) for x in (0.25, 0.75, -0.5))]
                self.assert_prints(THREE_POINTS, self.file("\n".join(lines)), "1")

    def test_unclear_columns(self) -> None:
        for content, cause in (
            ("id,east,north,height\n7,1,2,3", "which columns are x, y and z"),
            ("v_x,v_y,v_z,p_x,p_y,p_z\n1,2,3,4,5,6", "which columns are x, y and z"),
            ("id,x,y,z\n7,1,2,3,4", "5 columns, but the header above names 4"),
            ('"x" "y" "z"\n"1" 4 5 6', "4 columns, but the header above names 3"),
            ("1 2 3 255\n1 3 255", "3 columns, but the first point has 4"),
            ("1,2,3\n1,234.5,2,3", "4 columns, but the first point has 3"),
        ):
            with self.subTest(content):
                self.assert_refuses(f"line 2: .*{cause}", self.file(content), "1")

    def test_farthest_cells_stay_apart(self) -> None:
        low, high = -(2**20), 2**20 - 0.5
        corners = "".join(f"{x} {y} {z}\n" for x in (low, high) for y in (low, high) for z in (low, high))
        self.assert_prints(
            "particles 8\ncells 8\nfullest 1\ncentre -0.25000 -0.25000 -0.25000\n", self.file(corners), "1"
        )

    def test_bad_lines(self) -> None:
        causes = {
            "1 2": "z is missing",
            "1,,2,3": "y is missing",
            "1\t\t2\t3": "y is missing",
            "\t1\t2\t3": "x is missing",
            "1 2 3m": "z is '3m', which is not a number",
            "O.5 2 3": "x is 'O.5', which is not a number",
            "#N/A,2,3": "x is '#N/A', which is not a number",
            "1-2-3": "x is '1-2-3', which is not a number",
            "1,5 2": "y is '5 2', which is not one number",
            "1,5 2,5 3,5": "y is '5 2', which is not one number",
            "1\t2\t-3,456": "the ',' in '-3,456' may mark decimals or thousands",
            "0,5;1.234;3": "the '.' in '1.234' may mark decimals or thousands",
            "1 2 3\0": "it holds a zero byte",
            "nan 0 0": "x is 'nan', which is NaN or infinite",
            "0 0 -Infinity": "z is '-Infinity', which is NaN or infinite",
            "0 1e999 0": "y is '1e999', which is NaN or infinite",
            "1048576 0 0": ".*larger cell size",
            "0 -1048576.5 0": ".*larger cell size",
            "0 0 1e300": ".*larger cell size",
        }
        for line, cause in causes.items():
            # As the first row of data, it must not pass for a title.
            for above in ("0 0 0", "Title"):
                with self.subTest(line, above=above):
                    self.assert_refuses(f"points.xyz, line 3: {cause}", self.file(f"{above}\n\n{line}\n1 1 1\n"), "1")
        self.assert_refuses("line 2: x is 'x'", self.file("0 0 0\r\nx y z\r\n"), "1")

    def test_bad_sizes(self) -> None:
        for size in ("0", "-1", "nan", "inf", "", "big", "1cm", "0,5", "1e-999"):
            with self.subTest(size):
                self.assert_refuses(f"cell size .* '{size}'", self.file("0 0 0\n"), size)
        self.assert_refuses("line 1: .*larger cell size", self.file("1 1 1\n"), "1e-320")

    def test_bad_files(self) -> None:
        self.assert_refuses("holds no points", self.file(""), "1")
        self.assert_refuses("holds no points", self.file("x,y,z\n"), "1")
        self.assert_refuses("holds no points", self.file("\ufeff\r\n \n"), "1")
        self.assert_refuses("line 1: .*UTF-8", self.file("1 2 3\n", "utf-16"), "1")
        self.assert_refuses("absent.xyz: No such file", self.folder / "absent.xyz", "1")
        self.assert_refuses("Is a directory", self.folder, "1")

    def test_wrong_argument_count(self) -> None:
        self.assert_refuses("usage", "points.xyz")
        self.assert_refuses("usage", "points.xyz", "1", "more")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
