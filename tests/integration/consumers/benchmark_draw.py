"""The drawn benchmark draws the same cases from a seed, builds and runs them, and judges their results."""

import os
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Sequence
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path
from random import Random

BENCHMARKS = Path(__file__).resolve().parents[3] / "benchmarks"
sys.path.append(str(BENCHMARKS))

from drawn import report  # noqa: E402
from drawn.algorithms import FAMILIES, Algorithm  # noqa: E402
from drawn.build import Builder, Side  # noqa: E402
from drawn.calls import draw_call  # noqa: E402
from drawn.measure import Timing, measure, read_timings  # noqa: E402
from drawn.operands import ELEMENTS  # noqa: E402
from drawn.parameters import DISTRIBUTIONS, Case, Limits, draw_cases  # noqa: E402


def draw(*arguments: object, hash_seed: int = 0) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, str(BENCHMARKS / "draw"), *map(str, arguments)]
    env = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    return subprocess.run(command, capture_output=True, text=True, env=env, check=False)


class Drawing(unittest.TestCase):
    def listed(self, seed: int, count: int, hash_seed: int = 0) -> list[str]:
        done = draw("omp", "--against=seq", "--steps=list", "--seed", seed, "--cases", count, hash_seed=hash_seed)
        return done.stdout.splitlines()

    def test_a_case_depends_only_on_the_seed_and_its_number(self) -> None:
        cases = self.listed(1, 200)
        self.assertEqual(len(cases), 200)
        self.assertEqual(self.listed(1, 500, hash_seed=1)[:200], cases)
        self.assertFalse({*cases} & {*self.listed(2, 200)})

    def test_everything_is_drawn_and_sizes_keep_to_their_limits(self) -> None:
        cases = draw_cases(1, 15000, Limits(10**3, 10**8, 6 << 30, 1e11), can_queue=True)
        algorithms = {algorithm for family in FAMILIES for algorithm in family.algorithms}
        self.assertEqual({case.call.algorithm for case in cases}, algorithms)
        self.assertEqual({element for case in cases for element in case.call.types.values()}, {*ELEMENTS})
        self.assertEqual({case.parameters.get("distribution", 0) for case in cases}, {*range(len(DISTRIBUTIONS))})
        self.assertIn("organ_pipe", DISTRIBUTIONS)
        sizes = sorted(case.size for case in cases)
        self.assertTrue(1000 <= sizes[0] < 1100 and 9e7 < sizes[-1] <= 1e8)

    def test_an_unknown_case_is_refused(self) -> None:
        done = draw("omp", "--seed=1", "--only=sorts")
        self.assertEqual(done.returncode, 2)
        self.assertIn("'sorts' is no case", done.stderr)


class Reporting(unittest.TestCase):
    def compare(self, rows: Sequence[tuple[int, str, float, str]]) -> report.Findings:
        timings = [Timing(case, "sort", 10 ** (4 + case), "", side, time, result) for case, side, time, result in rows]
        return report.compare(timings, "ours", ["a", "b"])

    def test_the_fastest_peer_counts_and_a_small_difference_is_no_loss(self) -> None:
        times = {"ours": (2, 100, 100, 10), "a": (1, 95, 900, 90), "b": (3, 99, 50, 80)}
        rows = [(case, side, time, "") for side in times for case, time in enumerate(times[side])]
        findings = self.compare([*rows, (3, "ours", 20, "")])
        self.assertEqual([each.speed_up for each in findings.comparisons], [0.5, 0.95, 0.5, 8])
        summary = report.summary(findings.comparisons)
        self.assertEqual(summary[1].split(), ["all", "4", "1.17x", "50.0%", "25.0%"])
        self.assertEqual(summary[3].split()[3:], ["1", "8.00x", "0.0%", "0.0%"])
        self.assertEqual([line[:6] for line in report.worst(findings.comparisons, 3)], ["case 2", "case 1", "case 0"])

    def test_a_peer_with_another_result_does_not_count(self) -> None:
        findings = self.compare([(0, "ours", 10, "x"), (0, "a", 1, "y"), (0, "b", 20, "x")])
        self.assertEqual((findings.comparisons[0].speed_up, len(findings.peer_faults), findings.faults), (2, 1, []))

    def test_a_result_that_varies_is_a_fault(self) -> None:
        findings = self.compare([(0, "ours", 10, "x"), (0, "ours", 10, "y"), (0, "a", 1, "x")])
        self.assertEqual(findings.comparisons, [])
        self.assertIn("varies", findings.faults[0])


class Running(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_two_backends_agree_on_every_family(self) -> None:
        # A checked build also refuses inputs that should be sorted and are not.
        options = [
            "--seed=1",
            "--cases=48",
            "--largest=50000",
            "--rounds=1",
            "--jobs=1",
            "--flags=-O0 -DIMPEL_CHECKED=1",
        ]
        done = draw("omp", "--against=seq", *options, "--build-dir", self.folder)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        timings = read_timings(self.folder / "timings.jsonl")
        self.assertEqual(len(timings), 96)
        self.assertEqual({each.family for each in timings}, {family.name for family in FAMILIES})
        self.assertGreater(len({each.checksum for each in timings}), 44)

    def test_a_call_that_fails_is_reported_and_the_rest_go_on(self) -> None:
        fill = "thrust::fill(out_array.begin(), out_array.end() - {}, value)"
        bodies = ["no_such_function()", "std::abort()", fill.format("(c.seed == 1)"), fill.format(0)]
        algorithms = [Algorithm("fill", "fill", "out_array value", expression=body) for body in bodies]
        calls = [draw_call(Random(1), k, FAMILIES[0], each, can_queue=False) for k, each in enumerate(algorithms)]
        side = Side("ours", "seq")
        with redirect_stderr(StringIO()) as messages:
            Builder(self.folder, 1, ["-O0"]).build([side], calls)
        self.assertRegex(messages.getvalue(), r"^could not compile: see \S+/call_0.log\n$")

        cases = [Case(call.number, call, 1, {"n": 100}) for call in calls] + [Case(4, calls[2], 2, {"n": 100})]
        unbuilt, aborted, all_but_one, whole, also_whole = measure([side], self.folder, 1 << 20, cases, 5)
        self.assertEqual((unbuilt.failure, aborted.failure), ("call 0 was not built", "Aborted"))
        self.assertEqual(whole.checksum, also_whole.checksum)
        self.assertNotIn(all_but_one.checksum, ("", whole.checksum))
