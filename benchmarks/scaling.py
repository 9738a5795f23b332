#!/usr/bin/env python3
"""Runs CPU yardsticks that benchmarks/run has built on 1, 2, 4, ... cores, and draws their speed. Needs matplotlib.

benchmarks/scaling.py cpu.svg omp=yardstick-impel-omp/benchmark Thrust=yardstick-thrust-tbb/benchmark
"""

import argparse
import os
import subprocess
from collections import defaultdict

from plot import Curve, draw, labelled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("picture", help="the file to write, such as speed.svg or speed.png")
    parser.add_argument("programs", type=labelled, nargs="+", metavar="LABEL=PROGRAM")
    parser.add_argument("--size", default="22", help="a power of two (default: %(default)s)")
    parser.add_argument("--title", default="", help="say which hardware")
    arguments = parser.parse_args()

    cores = sorted(os.sched_getaffinity(0))
    panels: defaultdict[str, defaultdict[str, Curve]] = defaultdict(lambda: defaultdict(dict))
    for threads in sorted({len(cores), *(1 << k for k in range(len(cores).bit_length()))}):
        # TBB follows the affinity, which children inherit; OpenMP prefers its variable.
        os.sched_setaffinity(0, cores[:threads])
        os.environ["OMP_NUM_THREADS"] = str(threads)
        for label, program in arguments.programs:
            lines = subprocess.check_output([program, arguments.size], text=True).splitlines()
            for case, size, microseconds, _ in map(str.split, lines):
                panels[case][label][threads] = int(size) / float(microseconds)
    draw(arguments.picture, panels, arguments.title, "threads", "elements per microsecond")


if __name__ == "__main__":
    main()
