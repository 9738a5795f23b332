// The interface between the CPU backend and a threading library. An executor is a type with two static functions:
//
//   int concurrency()                     how many tasks can run at once, for a call from this thread
//   void run(int tasks, task_function f)  calls f.call(f.context, t) for each t in [0, tasks), and waits for all
//
// There are at most concurrency() tasks; runtime/worker_pool.hpp does the load balancing. Tasks never throw and never
// wait for each other, so they may run in any order on any number of threads. If it can, an executor gives task t to
// the same thread in every call, because that thread's cache holds what the task read last. A thread that waits inside
// run() must not start unrelated work of the caller's.
#pragma once

#include "../base/config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

struct task_function {
  void (*call)(void* context, int task) noexcept;
  void* context;
};

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
