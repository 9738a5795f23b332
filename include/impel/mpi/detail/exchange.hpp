// Sends each rank its stretch of every column.
#pragma once

#include <cstdlib>
#include <cstring>
#include <numeric>

#include "../../../../backends/base/columns.hpp"
#include "communicator.hpp"
#if __has_include(<mpi-ext.h>)
#include <mpi-ext.h>
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

/// No message is longer, which keeps counts within an int and staging small.
inline std::size_t message_bytes = std::size_t{16} << 20;

/// IMPEL_MPI_GPU_AWARE, as 0 or 1, says so for an MPI that cannot be asked.
inline bool takes_device_memory() {
  const char* const stated = std::getenv("IMPEL_MPI_GPU_AWARE");  // NOLINT(concurrency-mt-unsafe)
  if (stated != nullptr) return std::strcmp(stated, "1") == 0;
#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUDA && (defined(MPIX_CUDA_AWARE_SUPPORT) || defined(MPIX_GPU_SUPPORT_CUDA))
  return MPIX_Query_cuda_support() == 1;
#elif IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_HIP && defined(MPIX_ROCM_AWARE_SUPPORT)
  return MPIX_Query_rocm_support() == 1;
#else
  return false;
#endif
}

/// Rank r's stretch is from bounds[r] to bounds[r + 1].
using bounds = std::vector<index>;

inline bounds bounds_of_lengths(const std::vector<index>& lengths) {
  bounds ends(lengths.size() + 1);
  std::partial_sum(lengths.begin(), lengths.end(), ends.begin() + 1);
  return ends;
}

/// Shares that differ by at most one, the longer ones first.
inline bounds even_bounds(index total, int ranks) {
  bounds even(static_cast<std::size_t>(ranks) + 1);
  for (int r = 0; r <= ranks; ++r) even[r] = total / ranks * r + detail::smaller<index>(r, total % ranks);
  return even;
}

template <class Backend>
class exchange {
 public:
  /// Takes the memory that an exchange needs. It involves no other rank.
  static void prepare([[maybe_unused]] communicator& ranks, [[maybe_unused]] const Backend& backend) {
    if constexpr (Backend::is_gpu) {
      using vendor = typename Backend::vendor;
      if (ranks.staging.data() != nullptr || mpi::takes_device_memory()) return;
      const std::size_t bytes = 2 * message_bytes;
      const auto release = [](void* /*owner*/, void* block, std::size_t /*bytes*/) {
        vendor::release(vendor::default_stream(), block, memory_kind::pinned);
      };
      const auto allocate = [&] { return vendor::allocate(backend.stream, bytes, memory_kind::pinned); };
      ranks.staging = {backend.cache().allocate_or_throw(bytes, allocate), bytes, nullptr, release};
    }
  }

  exchange(const communicator& ranks, const Backend& backend, const bounds& sent)
      : ranks_(ranks),
        backend_(backend),
        sent_(sent),
        staging_(Backend::is_gpu ? static_cast<char*>(ranks.staging.data()) : nullptr) {
    std::vector<index> lengths(sent.size() - 1);
    for (std::size_t r = 0; r < lengths.size(); ++r) lengths[r] = sent[r + 1] - sent[r];
    received_ = mpi::bounds_of_lengths(ranks.transpose(lengths));
  }

  const bounds& received() const { return received_; }

  /// In step k, each rank sends to the one k after it, so that every link has one message at a time.
  template <class Columns>
  void run(const Columns& from, const Columns& to) {
    const int own = ranks_.rank();
    const auto each_column = [&](const auto* source, auto* target) {
      const auto stretch = [&](auto* column, const bounds& cuts, int rank) {
        return peer{rank, const_cast<char*>(reinterpret_cast<const char*>(column + cuts[rank])),
                    static_cast<std::size_t>(cuts[rank + 1] - cuts[rank]) * sizeof(*column)};
      };
      copy(target + received_[own], source + sent_[own], stretch(source, sent_, own).bytes);
      for (int step = 1; step < ranks_.size(); ++step) {
        trade(stretch(source, sent_, (own + step) % ranks_.size()),
              stretch(target, received_, (own + ranks_.size() - step) % ranks_.size()));
      }
    };
    detail::for_each_column(each_column, from, to);
    ranks_.agree(fault_);
  }

 private:
  struct peer {
    int rank;
    char* data;
    std::size_t bytes;

    peer next_message() {
      const peer message{bytes > 0 ? rank : MPI_PROC_NULL, data, detail::smaller(bytes, message_bytes)};
      data += message.bytes;
      bytes -= message.bytes;
      return message;
    }
  };

  void trade(peer outgoing, peer incoming) {
    while (outgoing.bytes > 0 || incoming.bytes > 0) {
      const peer out = outgoing.next_message();
      const peer in = incoming.next_message();
      char* const sent = staging_ != nullptr ? staging_ : out.data;
      char* const arrived = staging_ != nullptr ? staging_ + message_bytes : in.data;
      if (staging_ != nullptr) copy(sent, out.data, out.bytes);
      mpi::check(MPI_Sendrecv(sent, static_cast<int>(out.bytes), MPI_BYTE, out.rank, 0, arrived,
                              static_cast<int>(in.bytes), MPI_BYTE, in.rank, 0, ranks_.handle(), MPI_STATUS_IGNORE));
      if (staging_ != nullptr) copy(in.data, arrived, in.bytes);
    }
  }

  /// After a fault the messages go on, or the other ranks would wait for ever.
  void copy(void* to, const void* from, std::size_t bytes) {
    try {
      if (bytes > 0 && !fault_) backend_.copy_bytes(to, from, bytes);
    } catch (...) {
      fault_ = std::current_exception();
    }
  }

  const communicator& ranks_;
  Backend backend_;
  bounds sent_;
  bounds received_;
  char* staging_;
  std::exception_ptr fault_;
};

}  // namespace detail::mpi
IMPEL_NAMESPACE_END
