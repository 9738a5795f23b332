#!/usr/bin/env python3
"""Draws time against size for each case, from the timings that benchmarks/run leaves. Needs matplotlib.

benchmarks/plot.py gpu.svg impel=yardstick-impel-cuda.txt Thrust=yardstick-thrust-cuda.txt
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Mapping

import matplotlib.pyplot as plt

from compare import read

COLUMNS = 6
COPY = "copy of 4-byte words"

Curve = dict[int, float]


def labelled(argument: str) -> tuple[str, str]:
    label, _, path = argument.rpartition("=")
    return label or path, path


def draw(picture: str, panels: Mapping[str, Mapping[str, Curve]], title: str, x_label: str, y_label: str) -> None:
    """`panels` holds, for each case, the curves by their labels. Both axes are logarithmic."""
    plt.rcParams.update({"svg.fonttype": "none", "font.size": 8})
    lines = math.ceil(len(panels) / COLUMNS)
    figure, grid = plt.subplots(lines, COLUMNS, figsize=(12, 0.6 + 2.2 * lines), squeeze=False, layout="constrained")
    for panel, (case, curves) in zip(grid.flat, panels.items(), strict=False):
        for label, points in curves.items():
            panel.plot(*zip(*sorted(points.items()), strict=True), "k:" if label == COPY else ".-", label=label)
        panel.set(title=case, yscale="log")
        panel.set_xscale("log", base=2)
        panel.minorticks_off()
        panel.spines[["top", "right"]].set_visible(False)
    grid[0][0].legend(frameon=False, fontsize=6, loc="upper left")
    figure.supxlabel(x_label)
    figure.supylabel(y_label)
    figure.suptitle(title)
    figure.savefig(picture)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("picture", help="the file to write, such as speed.svg or speed.png")
    parser.add_argument("timings", type=labelled, nargs="+", metavar="LABEL=FILE")
    parser.add_argument("--title", default="", help="say which hardware")
    arguments = parser.parse_args()

    panels: defaultdict[str, defaultdict[str, Curve]] = defaultdict(lambda: defaultdict(dict))
    for label, path in arguments.timings:
        for (case, size), (time, _) in read(path).items():
            panels[case][label][size] = time
    if "copy" in panels:
        for curves in panels.values():
            curves[COPY] = panels["copy"][arguments.timings[0][0]]
    draw(arguments.picture, panels, arguments.title, "elements", "microseconds")


if __name__ == "__main__":
    main()
