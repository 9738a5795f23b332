#!/usr/bin/env python3
"""Runs the yardstick, whose results must hash as they do under Thrust: yardstick.py PROGRAM

yardstick_hashes.txt is what the yardstick prints with Thrust 3.0.1's serial system, less the times.
"""

import os
import subprocess
import sys
import unittest
from pathlib import Path

PROGRAM = sys.argv.pop(1)
IS_SLOW = os.environ.get("IMPEL_TEST_BACKEND") in ("emulator", "sycl") or "IMPEL_TEST_SHRINK" in os.environ
LOG_SIZES = (10, 14) if IS_SLOW else (10, 14, 20)


class Yardstick(unittest.TestCase):
    def test_hashes_equal_thrusts(self) -> None:
        recorded = map(str.split, Path(__file__).with_name("yardstick_hashes.txt").read_text().splitlines())
        expected = {(name, n): digest for name, n, digest in recorded if int(n) <= 2 ** max(LOG_SIZES)}
        printed = subprocess.check_output([PROGRAM, ",".join(map(str, LOG_SIZES))], text=True)
        self.maxDiff = None
        self.assertEqual({(name, n): digest for name, n, _, digest in map(str.split, printed.splitlines())}, expected)


if __name__ == "__main__":
    unittest.main()
