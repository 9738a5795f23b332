#!/usr/bin/env python3
"""Draws the speed-up of each case from the timings that benchmarks/run leaves. Needs matplotlib."""

import argparse

import matplotlib.pyplot as plt

from compare import Rows, read


def speed_ups(ours: Rows, peers: list[Rows]) -> dict[int, dict[str, float]]:
    """By size and then by case, the fastest peer's time over ours."""
    ratios: dict[int, dict[str, float]] = {}
    for (name, size), (time, _) in ours.items():
        theirs = [peer[name, size][0] for peer in peers if (name, size) in peer]
        if theirs:
            ratios.setdefault(size, {})[name] = max(min(theirs), 0.01) / max(time, 0.01)
    return ratios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", help="the file to write, such as speed.svg or speed.png")
    parser.add_argument("ours", type=read)
    parser.add_argument("peers", type=read, nargs="+")
    parser.add_argument("--title", default="", help="say which peer and which hardware")
    arguments = parser.parse_args()
    ratios = speed_ups(arguments.ours, arguments.peers)
    if not ratios:
        parser.error("the files have no case in common")

    cases = list(dict.fromkeys(name for by_case in ratios.values() for name in by_case))
    plt.rcParams["svg.fonttype"] = "none"
    shape = (2 + 2.2 * len(ratios), 1.2 + 0.25 * len(cases))
    figure, panels = plt.subplots(1, len(ratios), figsize=shape, sharey=True, squeeze=False, layout="constrained")
    for panel, (size, by_case) in zip(panels[0], sorted(ratios.items()), strict=True):
        colours = ["tab:blue" if ratio >= 1 else "tab:orange" for ratio in by_case.values()]
        bars = panel.barh([cases.index(name) for name in by_case], list(by_case.values()), color=colours)
        panel.bar_label(bars, fmt="%.2f", padding=2, fontsize=8)
        panel.axvline(1, color="black", linewidth=0.8)
        panel.margins(x=0.25, y=0.01)
        panel.spines[["top", "right"]].set_visible(False)
        panel.set(title=f"{size:,} elements", xlabel="speed-up")
    panels[0][0].set_yticks(range(len(cases)), cases)
    panels[0][0].invert_yaxis()
    figure.suptitle(arguments.title)
    figure.savefig(arguments.picture)


if __name__ == "__main__":
    main()
