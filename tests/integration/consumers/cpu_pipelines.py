"""What the compiler says about a mistake in a pipeline."""

from consumer import ROOT, Consumer

# A call, and what its error must say. Each wrong stage has others before and after it.
MISTAKES = {
    "reduce(odd | views::filter(of_point) | views::unique())": "views::filter",
    "reduce(odd | views::transform(of_point) | views::inclusive_scan())": "views::transform",
    "count(odd | views::inclusive_scan(of_int) | views::take(3))": "views::inclusive_scan",
    "count(odd | views::exclusive_scan(impel::plus<>(), 0))": "views::exclusive_scan",
    "count(points | views::unique() | views::drop(1))": "views::unique",
    "copy(odd | views::reduce_by_key() | views::enumerate, v)": "views::reduce_by_key",
    "count(odd | views::expand(of_int, of_int))": "views::expand",
    "count(odd | views::expand(of_int))": "views::expand",
    "count(odd | views::filter)": "views::filter",
    "count(odd | views::reverse | views::stride(2))": "views::reverse",
    "count(views::zip(odd, v) | views::filter(of_int))": "views::zip",
    "count(odd | views::tee(points))": "views::tee",
    "count(impel::device_vector<int>(9) | views::filter(of_int))": "temporary container",
    "for_each(odd | views::transform(converted), [](const double&) {})": "how long that lives",
    "copy(odd, points)": "ranges::copy",
    "for_each(odd, of_point)": "ranges::for_each",
    "reduce(odd, impel::plus<>())": "ranges::reduce",
}

PREAMBLE = """#include <impel/device_vector.hpp>
#include <impel/views.hpp>
namespace views = impel::views;
struct point { int x; };
void f(impel::device_vector<int>& v, impel::device_vector<point>& points) {
const auto of_int = [](int x) { return x % 2; };
const auto of_point = [](point p) { return p.x; };
const auto converted = [](const double& x) -> const double& { return x; };
const auto odd = v | views::filter(of_int);
"""


DOUBTFUL = (
    "v | views::transform(converted)",
    "views::zip(v, v) | views::transform([](const double& x, int) -> const double& { return x; })",
    "points | views::transform([p = point{}](point) -> const point& { return p; }) | views::transform(&point::x)",
)


class PipelineMistakes(Consumer):
    def test_the_address_of_a_reference_that_may_not_last(self) -> None:
        for view in DOUBTFUL:
            with self.subTest(view):
                source = self.source(PREAMBLE + view + " | views::transform([](const auto& x) { return &x; }); }\n")
                self.assertIn(
                    "how long that lives", self.fails("g++", "-fsyntax-only", f"-I{ROOT / 'include'}", source)
                )

    def test_each_gets_one_short_error_that_names_its_stage(self) -> None:
        source = self.source(PREAMBLE + "".join(f"impel::ranges::{call};\n" for call in MISTAKES) + "}\n")
        report = self.fails("g++", "-fsyntax-only", f"-I{ROOT / 'include'}", source).replace(str(ROOT), "")
        errors = [line for line in report.splitlines() if "error:" in line]
        self.assertEqual(len(errors), len(MISTAKES), report)
        for call, cause in MISTAKES.items():
            with self.subTest(call):
                self.assertGreaterEqual(sum(cause in error for error in errors), list(MISTAKES.values()).count(cause))
        self.assertLess(len(report), 5000 * len(MISTAKES))
