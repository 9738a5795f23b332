// Host algorithms on a host-only type, in a CUDA file. nvcc must not warn.
#include <impel/impel.hpp>

#include <string>

using std::string;

struct join {
  string operator()(const string& a, const string& b = "!") const { return a + b; }
  string operator()() const { return "!"; }
};

struct is_empty {
  bool operator()(const string& a) const { return a.empty(); }
};

template <class Policy>
string use(const Policy& on) {
  impel::host_vector<string> words = {"b", "a"};
  impel::host_vector<string> outputs(8);
  const auto first = words.begin();
  const auto last = words.end();
  const auto out = outputs.begin();
  const string word;
  int positions[] = {1, 0};

  impel::transform_reduce(on, first, last, join(), word, join());
  impel::inclusive_scan(on, first, last, out, word, join());
  impel::exclusive_scan_by_key(on, first, last, first, out, word);
  impel::reduce_by_key(on, first, last, first, out, out + 4);
  impel::adjacent_difference(on, first, last, out, join());
  impel::minmax_element(on, first, last);
  impel::find(on, first, last, word);
  impel::count(on, first, last, word);
  impel::remove_copy(on, first, last, out, word);
  impel::replace(on, first, last, word, word);
  impel::fill_n(on, out, 2, word);
  impel::generate_n(on, out, 2, join());
  impel::transform_if(on, first, last, out, join(), is_empty());
  impel::stable_partition(on, first, last, is_empty());
  const auto rows = impel::make_zip_iterator(first, positions);
  impel::sort(on, rows, rows + 2);
  impel::merge(on, first, last, first, last, out);
  return impel::reduce(on, first, last);
}

int main() { return use(impel::host) == "ab" && use(impel::seq) == "ab" ? 0 : 1; }
