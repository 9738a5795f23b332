"""The interface of a CI job: the workspace that it runs in, and the outcome that it reports."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = {
    # If ccache is the compiler launcher, these let all checkouts use one cache.
    "CCACHE_BASEDIR": str(ROOT),
    "CCACHE_NOHASHDIR": "1",
    # Huge pages for the heap save compilers a sixth of their time.
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864",
}


class AbsentToolError(Exception):
    """A job cannot start, because a tool that it needs is not installed."""

    def __init__(self, tool: str, setup: str) -> None:
        super().__init__(f"{tool} is absent: `ci/setup {setup}` installs it")


@dataclass
class Outcome:
    passed: int = 0
    failed: int = 0
    skipped: int = 0
    state: str = "ran"
    note: str = ""


@dataclass
class Workspace:
    """A job's build folder and log. It runs the job's commands, and adds up their CPU time."""

    folder: Path
    cores: int
    full: bool
    cpu_seconds: float = 0

    @property
    def log(self) -> Path:
        return self.folder / "log.txt"

    def run(self, command: Sequence[str | Path], env: Mapping[str, str] | None = None) -> tuple[bool, str]:
        """Runs and logs a command. Returns whether it succeeded, and its output."""
        environment = {**ENVIRONMENT, **os.environ, **(env or {})}
        with subprocess.Popen(
            command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
        ) as process:
            assert process.stdout is not None
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        self.cpu_seconds += usage.ru_utime + usage.ru_stime
        with self.log.open("a") as log:
            log.write(f"$ {' '.join(map(str, command))}\n{output}\n")
        return status == 0, output


class Job(Protocol):
    @property
    def name(self) -> str:
        """The part before the first hyphen is the job's group."""

    @property
    def about(self) -> str: ...

    def run(self, workspace: Workspace) -> Outcome: ...
