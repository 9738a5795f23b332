"""Runs the test matrix, and ends with a table of what ran, what was only compiled and what was skipped."""

import argparse
import os
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from job import ROOT, AbsentToolError, Job, Outcome, Workspace
from jobs import JOBS

LOG_LINES = 150


def group(job: Job) -> str:
    return job.name.partition("-")[0]


def parse_arguments() -> tuple[argparse.Namespace, list[Job]]:
    listing = "jobs:\n" + "\n".join(f"  {job.name:18}{job.about}" for job in JOBS)
    parser = argparse.ArgumentParser(
        "ci/test", description=__doc__, epilog=listing, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="a job, or a group such as omp (default: all)")
    parser.add_argument("--full", action="store_true", help="build the whole suite in each job, not just its subset")
    parser.add_argument("--strict", action="store_true", help="a missing tool is a failure, not a skip")
    parser.add_argument(
        "--jobs", type=int, default=len(os.sched_getaffinity(0)), help="parallel commands (default: %(default)s)"
    )
    parser.add_argument("--build-dir", type=Path, default=ROOT / "build/ci", help="(default: build/ci)")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - {name for job in JOBS for name in (job.name, group(job))}:
        groups = ", ".join(dict.fromkeys(map(group, JOBS)))
        parser.error(f"there is no job '{min(unknown)}'. The groups are {groups}; --help lists their jobs.")
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    return arguments, [job for job in JOBS if not arguments.names or {job.name, group(job)} & {*arguments.names}]


def run_job(job: Job, workspace: Workspace, strict: bool) -> Outcome:
    workspace.folder.mkdir(parents=True, exist_ok=True)
    workspace.log.write_text("")
    print(f"{job.name}: started; its log is {os.path.relpath(workspace.log)}", flush=True)
    try:
        outcome = job.run(workspace)
    except AbsentToolError as absent:
        outcome = Outcome(failed=int(strict), skipped=int(not strict), state="skipped", note=str(absent))
    except Exception as error:  # A crash in one job must not stop the others.
        workspace.log.write_text(workspace.log.read_text() + traceback.format_exc())
        outcome = Outcome(failed=1, note=repr(error))
    if outcome.failed:
        outcome.state = "FAILED"
        print("\n".join(workspace.log.read_text().splitlines()[-LOG_LINES:]))
    print(f"{job.name}: {outcome.state}", flush=True)
    return outcome


def print_table(jobs: list[Job], workspaces: list[Workspace], outcomes: list[Outcome]) -> None:
    row = "{:18}{:14}{:>6}{:>7}{:>8}{:>7}  {}".format
    print("\n" + row("job", "result", "passed", "failed", "skipped", "CPU s", "what, and why"))
    for job, workspace, each in zip(jobs, workspaces, outcomes, strict=True):
        about = f"{job.about} ({each.note})" if each.note else job.about
        print(row(job.name, each.state, each.passed, each.failed, each.skipped, round(workspace.cpu_seconds), about))
    passed, failed, skipped = map(sum, zip(*((o.passed, o.failed, o.skipped) for o in outcomes), strict=True))
    print(f"\n{passed} passed, {failed} failed, {skipped} skipped")


def main() -> int:
    arguments, jobs = parse_arguments()
    # GPU compilers take gigabytes, so they are installed only by an explicit ci/setup. Jobs that lack one are skipped.
    wanted = {group(job) if group(job) in ("lint", "package") else "tests" for job in jobs}
    subprocess.run([ROOT / "ci/setup", *sorted(wanted)], check=False)

    workspaces = [Workspace(arguments.build_dir.resolve() / job.name, arguments.jobs, arguments.full) for job in jobs]
    # A second job fills the cores that the first leaves idle while it configures or finishes.
    with ThreadPoolExecutor(min(2, arguments.jobs)) as pool:
        outcomes = list(pool.map(run_job, jobs, workspaces, [arguments.strict] * len(jobs)))
    print_table(jobs, workspaces, outcomes)
    return int(any(outcome.failed for outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())
