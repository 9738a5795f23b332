// Prints the Burrows-Wheeler transform of standard input: the row of the text itself, a newline, and the last column.
// It builds the suffix array by prefix doubling: each round sorts the suffixes by twice as many bytes.
#include <impel/impel.hpp>
#include <iostream>
#include <iterator>
#include <string>

/// Of the n + 1 suffixes, the empty one first.
impel::device_vector<std::int64_t> suffix_array(const impel::device_vector<unsigned char>& text) {
  const auto n = static_cast<std::int64_t>(text.size());
  impel::device_vector<std::uint32_t> ranks(text.size() + 1);
  impel::transform(text.begin(), text.end(), ranks.begin(), impel::placeholders::_1 + 1);
  impel::device_vector<std::uint64_t> keys(ranks.size());
  impel::device_vector<std::int64_t> order(ranks.size());
  impel::sequence(order.begin(), order.end());

  const auto* rank = ranks.data().get();
  const auto* key = keys.data().get();
  for (std::int64_t half = 1;; half *= 2) {
    impel::transform(order.begin(), order.end(), keys.begin(), [rank, half, n] IMPEL_HOST_DEVICE(std::int64_t i) {
      return std::uint64_t{rank[i]} << 32 | (i + half < n ? rank[i + half] : 0);
    });
    impel::sort_by_key(keys.begin(), keys.end(), order.begin());
    if (impel::unique_count(keys.begin(), keys.end()) == n + 1) return order;
    const auto steps = impel::make_transform_iterator(
        impel::counting_iterator<std::int64_t>(0),
        [key] IMPEL_HOST_DEVICE(std::int64_t k) { return k > 0 && key[k] != key[k - 1] ? 1U : 0U; });
    impel::inclusive_scan(steps, steps + (n + 1), impel::make_permutation_iterator(ranks.begin(), order.begin()));
  }
}

int main() {
  const std::string input(std::istreambuf_iterator<char>(std::cin), {});
  if (input.size() >= UINT32_MAX) {
    std::cerr << "suffix_array: the text must be shorter than 4 GiB\n";
    return 1;
  }
  const impel::device_vector<unsigned char> text(input.data(), input.data() + input.size());
  impel::device_vector<std::int64_t> order = suffix_array(text);

  const auto own_row = order.erase(impel::find(order.begin(), order.end(), 0)) - order.begin();
  impel::device_vector<unsigned char> last_column(text.size());
  const auto before_each = impel::make_transform_iterator(order.begin(), impel::placeholders::_1 - 1);
  impel::gather(before_each, before_each + static_cast<std::ptrdiff_t>(order.size()), text.begin(),
                last_column.begin());

  const impel::host_vector<char> bytes = last_column;
  (std::cout << own_row << '\n').write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  return std::cout.flush() ? 0 : 1;
}
