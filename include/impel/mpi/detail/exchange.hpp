// An all-to-all exchange that sends each rank its range of every column. A range may consist of several pieces. A rank
// then receives every rank's first piece, in rank order, before any second piece.
#pragma once

#include <cstdlib>
#include <cstring>

#include "../../detail/primitives/views.hpp"
#include "distribution.hpp"
#if __has_include(<mpi-ext.h>)
#include <mpi-ext.h>
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

/// The largest message. It keeps counts within an int and the staging buffer small.
inline std::size_t message_bytes = std::size_t{16} << 20;

/// Whether MPI accepts device pointers. IMPEL_MPI_GPU_AWARE, set to 0 or 1, gives the answer for an MPI that cannot be
/// queried.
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

template <class Backend>
class exchange {
 public:
  /// Allocates the memory that an exchange needs. It does not communicate.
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

  /// `sent` holds the boundaries of the pieces to send. Each rank gets the same number of pieces.
  exchange(const communicator& ranks, const Backend& backend, bounds sent)
      : ranks_(ranks),
        backend_(backend),
        sent_(std::move(sent)),
        pieces_((static_cast<index>(sent_.size()) - 1) / ranks.size()),
        staging_(Backend::is_gpu ? static_cast<char*>(ranks.staging.data()) : nullptr) {
    std::vector<index> lengths;
    ranks.together([&] {
      lengths.resize(sent_.size() - 1);
      received_.reserve(sent_.size());
    });
    for (std::size_t k = 0; k < lengths.size(); ++k) lengths[k] = sent_[k + 1] - sent_[k];
    ranks.transpose(lengths);
    received_.push_back(0);
    for (index piece = 0; piece < pieces_; ++piece) {
      for (int r = 0; r < ranks.size(); ++r) received_.push_back(received_.back() + lengths[r * pieces_ + piece]);
    }
  }

  /// Returns the boundaries of the received pieces. The exchange cannot be used afterwards.
  bounds received() && { return std::move(received_); }

  /// In step k, each rank sends to the one k after it, so that every link has one sender at a time.
  template <class Columns>
  void run(const Columns& from, const Columns& to) {
    const int size = ranks_.size();
    const auto each_column = [&](const auto* source, auto* target) {
      const auto piece_of = [&](auto* column, const bounds& ends, index k, int rank) {
        return peer{rank, const_cast<char*>(reinterpret_cast<const char*>(column + ends[k])),
                    static_cast<std::size_t>(ends[k + 1] - ends[k]) * sizeof(*column)};
      };
      for (int step = 0; step < size; ++step) {
        const int receiver = (ranks_.rank() + step) % size;
        const int sender = (ranks_.rank() + size - step) % size;
        for (index piece = 0; piece < pieces_; ++piece) {
          send_and_receive(piece_of(source, sent_, receiver * pieces_ + piece, receiver),
                           piece_of(target, received_, piece * size + sender, sender));
        }
        wait();
      }
    };
    detail::for_each_column(each_column, from, to);
    ranks_.propagate_error(fault_);
  }

 private:
  static constexpr int most_posted = 512;

  struct peer {
    int rank;
    char* data;
    std::size_t bytes;

    peer next_message() {
      const peer message{bytes > 0 ? rank : MPI_PROC_NULL, data, detail::min(bytes, message_bytes)};
      data += message.bytes;
      bytes -= message.bytes;
      return message;
    }
  };

  void send_and_receive(peer outgoing, peer incoming) {
    if (outgoing.rank == ranks_.rank()) return copy(incoming.data, outgoing.data, outgoing.bytes);
    while (outgoing.bytes > 0 || incoming.bytes > 0) {
      const peer out = outgoing.next_message();
      const peer in = incoming.next_message();
      if (staging_ == nullptr) {
        post(out, in);
      } else {
        copy(staging_, out.data, out.bytes);
        post({out.rank, staging_, out.bytes}, {in.rank, staging_ + message_bytes, in.bytes});
        wait();
        copy(in.data, staging_ + message_bytes, in.bytes);
      }
    }
  }

  void post(const peer& out, const peer& in) {
    const auto count = [](const peer& message) { return static_cast<int>(message.bytes); };
    if (posted_ == most_posted) wait();
    mpi::check(MPI_Irecv(in.data, count(in), MPI_BYTE, in.rank, 0, ranks_.handle(), &requests_[posted_++]));
    mpi::check(MPI_Isend(out.data, count(out), MPI_BYTE, out.rank, 0, ranks_.handle(), &requests_[posted_++]));
  }

  /// This cannot deadlock: all ranks post in the same order of steps, pieces and messages, so the earliest unfinished
  /// message has both its send and its receive posted.
  void wait() { mpi::check(MPI_Waitall(std::exchange(posted_, 0), requests_, MPI_STATUSES_IGNORE)); }

  /// Records a failed copy instead of throwing. The messages must continue, or the other ranks would wait forever.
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
  index pieces_;
  bounds received_;
  char* staging_;
  MPI_Request requests_[most_posted] = {};
  int posted_ = 0;
  std::exception_ptr fault_;
};

}  // namespace detail::mpi
IMPEL_NAMESPACE_END
