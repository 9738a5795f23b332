/// \file
/// `discard_block_engine`: an adaptor that skips part of another engine's output, as the RANLUX generators do.
#pragma once

#include <cstddef>

#include "../detail/random/random_state.hpp"

IMPEL_NAMESPACE_BEGIN
namespace random {

/// Of every BlockSize values of Engine, yields the first UsedBlock. discard(n) is as cheap as Engine's.
template <class Engine, std::size_t BlockSize, std::size_t UsedBlock>
class discard_block_engine : thrust::detail::random_state<discard_block_engine<Engine, BlockSize, UsedBlock>> {
 public:
  using base_type = Engine;
  using result_type = typename Engine::result_type;
  static constexpr std::size_t block_size = BlockSize;
  static constexpr std::size_t used_block = UsedBlock;
  static constexpr result_type min = Engine::min;
  static constexpr result_type max = Engine::max;

  IMPEL_HOST_DEVICE discard_block_engine() : base_() {}
  IMPEL_HOST_DEVICE explicit discard_block_engine(const Engine& engine) : base_(engine) {}
  IMPEL_HOST_DEVICE explicit discard_block_engine(result_type value) : base_(value) {}

  IMPEL_HOST_DEVICE void seed() { *this = discard_block_engine(); }
  IMPEL_HOST_DEVICE void seed(result_type value) { *this = discard_block_engine(value); }

  IMPEL_HOST_DEVICE result_type operator()() {
    if (used_ >= UsedBlock) {
      base_.discard(BlockSize - UsedBlock);
      used_ = 0;
    }
    ++used_;
    return base_();
  }

  IMPEL_HOST_DEVICE void discard(unsigned long long count) {
    if (count == 0) return;
    // A block's unused values are dropped only when the next block is entered.
    const unsigned long long last = (count - 1) % UsedBlock + used_;
    unsigned long long gaps = (count - 1) / UsedBlock + last / UsedBlock;
    used_ = static_cast<unsigned>(last % UsedBlock + 1);
    base_.discard(count);
    constexpr unsigned long long most = ~0ULL / BlockSize;  // gaps whose length surely fits one call
    for (; gaps > most; gaps -= most) base_.discard(most * (BlockSize - UsedBlock));
    base_.discard(gaps * (BlockSize - UsedBlock));
  }

  IMPEL_HOST_DEVICE const Engine& base() const { return base_; }

  friend IMPEL_HOST_DEVICE bool operator==(const discard_block_engine& a, const discard_block_engine& b) {
    return a.base_ == b.base_ && a.used_ == b.used_;
  }

 private:
  friend thrust::detail::random_state<discard_block_engine>;

  template <class Visit>
  void visit_state(const Visit& visit) {
    visit(base_);
    visit(used_);
  }

  Engine base_;
  unsigned used_ = 0;
};

}  // namespace random

using random::discard_block_engine;
IMPEL_NAMESPACE_END
