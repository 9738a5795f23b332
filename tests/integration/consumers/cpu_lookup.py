"""A user's unqualified call must not find the library's private functions by argument-dependent lookup."""

import re

from consumer import DROP_IN, ROOT, Consumer

HEADERS = [path for top in ("include/impel", "backends") for path in (ROOT / top).rglob("*.hpp")]
# These hold the types that reach users, and no function but operators and Thrust's own customisation points.
OPEN = {"adl", "functional"}
THRUSTS_OWN = {"derived_cast", "strip_const", "get_temporary_buffer", "return_temporary_buffer", "apply_call_options"}

OBJECTS = """
v; v.begin(); v.cbegin(); v.rbegin(); v.data(); v[0]; v.get_allocator(); host_vector<int>(); universal_vector<int>();
seq; host; device; device.max_threads(2); device(allocator); device_system_tag(); any_system_tag();
random_access_device_iterator_tag(); system::detail::generic::select_system(tag, any);
counting_iterator<int>(); make_constant_iterator(1); make_discard_iterator(); *make_discard_iterator();
make_zip_iterator(p, p); *make_zip_iterator(p, p); make_permutation_iterator(p, p); make_strided_iterator(p, 2);
make_transform_iterator(p, negate<int>()); *make_transform_output_iterator(p, negate<int>());
*make_transform_input_output_iterator(p, negate<int>(), negate<int>()); *make_tabulate_output_iterator(plus<int>());
reinterpret_tag<device_system_tag>(p); shuffle_iterator<int>(4, engine); make_tuple(1); make_pair(1, 2);
complex<float>();
optional<int>(); optional<int&>(); optional<host_vector<int>>(); not_fn(less<int>()); placeholders::_1 + 1;
make_zip_function(plus<int>()); order_by(negate<int>()); engine; ranlux24(); taus88(); normal_distribution<float>();
uniform_int_distribution<int>(); device_memory_resource(); mr::synchronized_pool_resource<device_memory_resource>();
stream(); async::reduce(p, p); async::sort(p, p); device.after(device_event()); into(device, p); stored_count(p, 1);
team_per_warp; team_size<64>; team_scratch<int>(1); std::declval<warp_team>(); atomic_ref<int>(*p); index_box<2>(1, 1);
boundary::constant(1); combinations<2>(4).begin(); combinations<2>(4)[0]; grid<int, 2>(p, 1, 1).begin();
concurrent_map<int, int>(1); concurrent_map<int, int>(1).view(); concurrent_set<int>(1).view();
concurrent_vector<int>(1); local::vector<int>(); local::string(); local::map<int, int>(); local::set<int>().begin()
"""


def private_namespaces() -> list[str]:
    found = {"detail"}
    for path in HEADERS:
        found.update(re.findall(r"^namespace (detail::[\w:]+) \{", path.read_text(), re.MULTILINE))
    return sorted(name for name in found if name.split("::")[-1] not in OPEN)


class Lookup(Consumer):
    def test_no_public_type_is_associated_with_a_private_namespace(self) -> None:
        # A probe in each private namespace stands for all the functions there.
        probes = "".join(f"namespace {name} {{ void probe(...); }}\n" for name in private_namespaces())
        checks = "".join(f"static_assert(!leaks<decltype({each.strip()})>);\n" for each in OBJECTS.split(";"))
        source = self.source(
            "#include <impel/impel.hpp>\n#include <thrust/device_vector.h>\n"
            f"IMPEL_NAMESPACE_BEGIN\n{probes}IMPEL_NAMESPACE_END\n"
            "template <class T, class = void> constexpr bool leaks = false;\n"
            "template <class T> constexpr bool leaks<T, decltype(probe(std::declval<std::decay_t<T>*>()))> = true;\n"
            "static_assert(leaks<impel::detail::indices>);\n"
            "using namespace thrust;\n"
            "void f(device_vector<int> v, int* p, std::allocator<char> allocator, default_random_engine engine,\n"
            f"device_system_tag tag, any_system_tag any) {{\n{checks}}}\n".replace("(system::", "(thrust::system::")
        )
        self.succeeds("g++", "-fsyntax-only", "-fopenmp", DROP_IN, f"-I{ROOT / 'include'}", source)

    def test_the_namespaces_of_public_types_have_no_private_function(self) -> None:
        for path in HEADERS:
            for name in OPEN:
                for block in re.findall(rf"^namespace [\w:]*{name} \{{$(.*?)^\}}  // ", path.read_text(), re.M | re.S):
                    functions = set(re.findall(r"^(?:[A-Za-z][^(=\n]* |(?=[a-z]))(\w+)\(", block, re.MULTILINE))
                    self.assertLessEqual(functions, THRUSTS_OWN, path)
