// Fibers: cooperative threads, each with a stack of its own. One fiber runs at a time, until it switches to another.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <new>

#ifndef __x86_64__
#include <ucontext.h>
#endif

#if defined(__SANITIZE_ADDRESS__)
#define IMPEL_EMULATOR_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define IMPEL_EMULATOR_ASAN
#endif
#endif
#ifdef IMPEL_EMULATOR_ASAN
#include <sanitizer/asan_interface.h>
#endif

namespace emulator {

class fiber {
 public:
  /// The calling thread's own stack.
  fiber() = default;

  /// `entry` must call `started` first, and never return. Fibers of different `colour` start in different cache sets.
  fiber(void (*entry)(), std::size_t colour) : mapping_(map_stack()), bottom_(mapping_ + guard_bytes) {
    bytes_ = stack_bytes - colour % 256 * 192;
#ifdef __x86_64__
    // `swap_stacks` pops six registers and then returns to `entry`, which finds a null return address above it.
    void** top = reinterpret_cast<void**>(mapping_ + guard_bytes + bytes_);
    top[-2] = reinterpret_cast<void*>(entry);
    context_ = top - 8;
#else
    getcontext(&context_);
    context_.uc_stack.ss_sp = mapping_ + guard_bytes;
    context_.uc_stack.ss_size = bytes_;
    makecontext(&context_, entry, 0);
#endif
  }

  fiber(const fiber&) = delete;
  fiber& operator=(const fiber&) = delete;

  ~fiber() {
    if (mapping_ == nullptr) return;
#ifdef IMPEL_EMULATOR_ASAN
    ASAN_UNPOISON_MEMORY_REGION(bottom_, bytes_);  // The fiber's frames never returned.
#endif
    munmap(mapping_, guard_bytes + stack_bytes);
  }

  /// Suspends this fiber, which must be the running one.
  void switch_to(fiber& next) {
#ifdef IMPEL_EMULATOR_ASAN
    previous = this;
    __sanitizer_start_switch_fiber(&fake_stack_, next.bottom_, next.bytes_);
#endif
#ifdef __x86_64__
    swap_stacks(&context_, next.context_);
#else
    swapcontext(&context_, &next.context_);
#endif
    started();
  }

  void started() {
#ifdef IMPEL_EMULATOR_ASAN
    __sanitizer_finish_switch_fiber(fake_stack_, &previous->bottom_, &previous->bytes_);
#endif
  }

 private:
  static constexpr std::size_t guard_bytes = 64 << 10;
  static constexpr std::size_t stack_bytes = 2 << 20;  // Only the pages that a thread touches use memory.

  static char* map_stack() {
    void* mapping = mmap(nullptr, guard_bytes + stack_bytes, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (mapping == MAP_FAILED || mprotect(mapping, guard_bytes, PROT_NONE) != 0) throw std::bad_alloc();
    madvise(mapping, guard_bytes + stack_bytes, MADV_NOHUGEPAGE);
    return static_cast<char*>(mapping);
  }

#ifdef __x86_64__
  // swapcontext makes a system call for the signal mask, and would take most of a test's time.
  __attribute__((naked, noinline, no_sanitize("address", "undefined"))) static void swap_stacks(void** /*save*/,
                                                                                                void* /*resume*/) {
    asm("push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15;"
        "mov %rsp, (%rdi); mov %rsi, %rsp;"
        "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp; ret");
  }
  void* context_ = nullptr;
#else
  ucontext_t context_{};
#endif

  char* mapping_ = nullptr;
  [[maybe_unused]] const void* bottom_ = nullptr;  // Only AddressSanitizer needs this.
  std::size_t bytes_ = 0;
#ifdef IMPEL_EMULATOR_ASAN
  void* fake_stack_ = nullptr;
  static inline fiber* previous = nullptr;
#endif
};

}  // namespace emulator
