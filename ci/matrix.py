"""Runs the test matrix, and ends with a table of what ran, what was only compiled and what was skipped."""

import argparse
import os
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cell import ROOT, AbsentToolError, Bench, Cell, Outcome
from cells import CELLS

LOG_LINES = 150


def group(cell: Cell) -> str:
    return cell.name.partition("-")[0]


def parse_arguments() -> tuple[argparse.Namespace, list[Cell]]:
    listing = "cells:\n" + "\n".join(f"  {cell.name:18}{cell.about}" for cell in CELLS)
    parser = argparse.ArgumentParser(
        "ci/test", description=__doc__, epilog=listing, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="a cell, or a group such as omp (default: all)")
    parser.add_argument("--full", action="store_true", help="build the whole suite in each cell, not just its share")
    parser.add_argument("--strict", action="store_true", help="a missing tool is a failure, not a skip")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)), help="(default: %(default)s)")
    parser.add_argument("--build-dir", type=Path, default=ROOT / "build/ci", help="(default: build/ci)")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - {name for cell in CELLS for name in (cell.name, group(cell))}:
        groups = ", ".join(dict.fromkeys(map(group, CELLS)))
        parser.error(f"there is no cell '{min(unknown)}'. The groups are {groups}; --help lists their cells.")
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    return arguments, [cell for cell in CELLS if not arguments.names or {cell.name, group(cell)} & {*arguments.names}]


def run_cell(cell: Cell, bench: Bench, strict: bool) -> Outcome:
    bench.folder.mkdir(parents=True, exist_ok=True)
    bench.log.write_text("")
    print(f"{cell.name}: started; its log is {os.path.relpath(bench.log)}", flush=True)
    try:
        outcome = cell.run(bench)
    except AbsentToolError as absent:
        outcome = Outcome(failed=int(strict), skipped=int(not strict), state="skipped", note=str(absent))
    except Exception as error:  # one broken cell must not cost the others their results
        bench.log.write_text(bench.log.read_text() + traceback.format_exc())
        outcome = Outcome(failed=1, note=repr(error))
    if outcome.failed:
        outcome.state = "FAILED"
        print("\n".join(bench.log.read_text().splitlines()[-LOG_LINES:]))
    print(f"{cell.name}: {outcome.state}", flush=True)
    return outcome


def print_table(cells: list[Cell], benches: list[Bench], outcomes: list[Outcome]) -> None:
    row = "{:18}{:14}{:>6}{:>7}{:>8}{:>7}  {}".format
    print("\n" + row("cell", "result", "passed", "failed", "skipped", "CPU s", "what, and why"))
    for cell, bench, each in zip(cells, benches, outcomes, strict=True):
        about = f"{cell.about} ({each.note})" if each.note else cell.about
        print(row(cell.name, each.state, each.passed, each.failed, each.skipped, round(bench.cpu_seconds), about))
    passed, failed, skipped = map(sum, zip(*((o.passed, o.failed, o.skipped) for o in outcomes), strict=True))
    print(f"\n{passed} passed, {failed} failed, {skipped} skipped")


def main() -> int:
    arguments, cells = parse_arguments()
    # A vendor's compiler is gigabytes, so only an explicit ci/setup fetches one. What stays absent shows in the table.
    wanted = {group(cell) if group(cell) in ("lint", "package") else "tests" for cell in cells}
    subprocess.run([ROOT / "ci/setup", *sorted(wanted)], check=False)

    benches = [Bench(arguments.build_dir.resolve() / cell.name, arguments.jobs, arguments.full) for cell in cells]
    # A second cell fills the cores that the first leaves idle while it configures or finishes.
    with ThreadPoolExecutor(min(2, arguments.jobs)) as pool:
        outcomes = list(pool.map(run_cell, cells, benches, [arguments.strict] * len(cells)))
    print_table(cells, benches, outcomes)
    return int(any(outcome.failed for outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())
