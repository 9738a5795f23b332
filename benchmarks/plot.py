#!/usr/bin/env python3
"""Draws time against size for each case, from the timings that benchmarks/run leaves. Needs matplotlib.

benchmarks/plot.py gpu.svg impel=yardstick-impel-cuda.txt Thrust=yardstick-thrust-cuda.txt
"""

import argparse
import math

import matplotlib.pyplot as plt

from compare import Rows, read

COLUMNS = 6


def labelled(argument: str) -> tuple[str, Rows]:
    label, _, path = argument.rpartition("=")
    return label or path, read(path)


def curve(rows: Rows, case: str) -> tuple[list[int], list[float]]:
    sizes = sorted(size for name, size in rows if name == case)
    return sizes, [rows[case, size][0] for size in sizes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("picture", help="the file to write, such as speed.svg or speed.png")
    parser.add_argument("timings", type=labelled, nargs="+", metavar="LABEL=FILE")
    parser.add_argument("--title", default="", help="say which hardware")
    arguments = parser.parse_args()
    first: Rows = arguments.timings[0][1]
    cases = list(dict.fromkeys(name for name, _ in first))

    plt.rcParams.update({"svg.fonttype": "none", "font.size": 8})
    lines = math.ceil(len(cases) / COLUMNS)
    figure, panels = plt.subplots(lines, COLUMNS, figsize=(12, 0.6 + 2.2 * lines), squeeze=False, layout="constrained")
    for panel, case in zip(panels.flat, cases, strict=False):
        for label, rows in arguments.timings:
            panel.plot(*curve(rows, case), marker=".", label=label)
        panel.plot(*curve(first, "copy"), "k:", label="copy of 4-byte words")
        panel.set(title=case, yscale="log")
        panel.set_xscale("log", base=2)
        panel.minorticks_off()
        panel.spines[["top", "right"]].set_visible(False)
    panels[0][0].legend(frameon=False, fontsize=6, loc="upper left")
    figure.supxlabel("elements")
    figure.supylabel("microseconds")
    figure.suptitle(arguments.title)
    figure.savefig(arguments.picture)


if __name__ == "__main__":
    main()
