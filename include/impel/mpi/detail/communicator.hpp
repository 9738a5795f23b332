// impel's private duplicate of a user's communicator, and the small collectives that run on it.
#pragma once

#include <mpi.h>

#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "../../detail/primitives/runtime.hpp"
#include "../../detail/primitives/views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

/// Throws if an MPI call failed. That can happen only if the user's communicator returns errors, a setting that the
/// duplicate inherits.
inline void check(int status) {
  if (status == MPI_SUCCESS) return;
  char cause[MPI_MAX_ERROR_STRING];
  int length = 0;
  MPI_Error_string(status, cause, &length);
  throw std::runtime_error("impel::mpi: " + std::string(cause, static_cast<std::size_t>(length)));
}

/// The deduced return type makes the compiler instantiate this at once, so that its message precedes any follow-on
/// errors.
template <class... Types>
constexpr auto require_bytewise() {
  static_assert((is_bytewise_v<Types> && ...),
                "impel: elements travel between ranks as bytes, so they must be trivially copyable");
}

class communicator {
 public:
  /// Returns the duplicate, which is created at the first call and freed with the user's communicator.
  static communicator& of(MPI_Comm users) {
    int is_running = 0;
    MPI_Initialized(&is_running);
    if (is_running == 0) throw std::logic_error("impel::mpi: call MPI_Init first");
    static const int key = create_key();
    communicator* ours = nullptr;
    int is_found = 0;
    mpi::check(MPI_Comm_get_attr(users, key, static_cast<void*>(&ours), &is_found));
    if (is_found == 0) mpi::check(MPI_Comm_set_attr(users, key, ours = new communicator(users)));
    return *ours;
  }

  MPI_Comm handle() const { return handle_; }
  int rank() const { return rank_; }
  int size() const { return size_; }

  /// Runs a step that does not communicate. If it throws on any rank, this throws on all ranks.
  template <class Step>
  void together(const Step& step) const {
    std::exception_ptr error;
    try {
      step();
    } catch (...) {
      error = std::current_exception();
    }
    propagate_error(error);
  }

  /// Throws on every rank if any rank has an error. The lowest such rank supplies the message.
  void propagate_error(const std::exception_ptr& error) const {
    int failed_rank = error ? rank_ : size_;
    mpi::check(MPI_Allreduce(MPI_IN_PLACE, &failed_rank, 1, MPI_INT, MPI_MIN, handle_));
    if (failed_rank == size_) return;
    report what = failed_rank == rank_ ? describe(error) : report{};
    mpi::check(MPI_Bcast(&what, sizeof(what), MPI_BYTE, failed_rank, handle_));
    const std::string message = "impel::mpi: on rank " + std::to_string(failed_rank) + ": " + what.cause;
    if (what.kind == report::out_of_memory) throw system::detail::bad_alloc(message);
    if (what.kind == report::wrong_argument) throw std::invalid_argument(message);
    if (error) std::rethrow_exception(error);
    throw std::runtime_error(message);
  }

  /// Returns every rank's value, as MPI_Allgather does.
  template <class T>
  std::vector<T> gather(const T& own) const {
    std::vector<T> all(static_cast<std::size_t>(size_), own);
    mpi::check(MPI_Allgather(&own, sizeof(T), MPI_BYTE, all.data(), sizeof(T), MPI_BYTE, handle_));
    return all;
  }

  /// Element-wise sums: `sum` is over all ranks, and `sum_before` over the ranks before this one.
  std::vector<index> sum(std::vector<index> terms) const {
    mpi::check(
        MPI_Allreduce(MPI_IN_PLACE, terms.data(), static_cast<int>(terms.size()), MPI_INT64_T, MPI_SUM, handle_));
    return terms;
  }
  std::vector<index> sum_before(std::vector<index> terms) const {
    mpi::check(MPI_Exscan(MPI_IN_PLACE, terms.data(), static_cast<int>(terms.size()), MPI_INT64_T, MPI_SUM, handle_));
    return rank_ == 0 ? std::vector<index>(terms.size()) : terms;
  }

  bool all(bool holds) const { return sum({holds ? 0 : 1})[0] == 0; }

  /// Gives every rank the bitwise or of all ranks' bytes. Each byte must be nonzero on at most one rank.
  void combine_bytes(void* bytes, std::size_t count) const {
    mpi::check(MPI_Allreduce(MPI_IN_PLACE, bytes, static_cast<int>(count), MPI_BYTE, MPI_BOR, handle_));
  }

  /// An all-to-all in place: of the equal parts of `parts`, part r is exchanged with rank r.
  void transpose(std::vector<index>& parts) const {
    const int each = static_cast<int>(parts.size()) / size_;
    mpi::check(MPI_Alltoall(MPI_IN_PLACE, each, MPI_INT64_T, parts.data(), each, MPI_INT64_T, handle_));
  }

  /// The staging buffer of exchanges. It is kept here because pinned memory is slow to allocate.
  scratch_block staging;

 private:
  struct report {
    enum { other, out_of_memory, wrong_argument } kind;
    char cause[252];
  };

  explicit communicator(MPI_Comm users) {
    mpi::check(MPI_Comm_dup(users, &handle_));
    mpi::check(MPI_Comm_rank(handle_, &rank_));
    mpi::check(MPI_Comm_size(handle_, &size_));
  }

  static int create_key() {
    const auto release = [](MPI_Comm /*users*/, int /*key*/, void* value, void* /*state*/) {
      const std::unique_ptr<communicator> ours(static_cast<communicator*>(value));
      int is_finalized = 0;
      MPI_Finalized(&is_finalized);
      return is_finalized != 0 ? MPI_SUCCESS : MPI_Comm_free(&ours->handle_);
    };
    int key = 0;
    mpi::check(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, release, &key, nullptr));
    return key;
  }

  static report describe(const std::exception_ptr& error) {
    report what{report::other, "an exception"};
    try {
      std::rethrow_exception(error);
    } catch (const std::exception& standard) {
      if (dynamic_cast<const std::bad_alloc*>(&standard) != nullptr) what.kind = report::out_of_memory;
      if (dynamic_cast<const std::invalid_argument*>(&standard) != nullptr) what.kind = report::wrong_argument;
      std::snprintf(what.cause, sizeof(what.cause), "%s", standard.what());
    } catch (...) {  // ignored: it has no text
    }
    return what;
  }

  MPI_Comm handle_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 0;
};

}  // namespace detail::mpi
IMPEL_NAMESPACE_END
