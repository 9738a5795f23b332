// The host side of SYCL's device traits (gpu/device_traits.hpp), over unified shared memory and in-order queues.
#pragma once

#include "../gpu/device_traits.hpp"
#include "pool.hpp"
#ifdef SYCL_LANGUAGE_VERSION
#include "group.hpp"
#include "large_kernel.hpp"
#include "thread.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::sycl {

struct vendor {
  using stream = queue_handle;
  static constexpr bool orders_allocations = true;

  static constexpr stream default_stream() { return {}; }
  static std::uint64_t stream_key(stream handle) { return std::hash<::sycl::queue>()(handle.queue()); }

  static int device_count() { return registry::instance().device_count(); }
  static int current_device() { return registry::current_device(); }
  static void set_device(int device) { registry::current_device() = device; }
  static std::uint64_t context(stream handle) { return reinterpret_cast<std::uintptr_t>(&handle.where()); }

  // SYCL does not guarantee that a work-group makes progress while another waits for it, so scans take several
  // launches. An NVIDIA GPU gives that guarantee from sm_60 on. Only such a GPU can share atomics with the host, which
  // polling needs too, so one aspect tells both.
  static gpu::device_info describe(stream handle) {
    const ::sycl::device& device = handle.where().device;
    const bool is_recent_nvidia = device.get_backend() == ::sycl::backend::ext_oneapi_cuda &&
                                  device.has(::sycl::aspect::usm_atomic_shared_allocations);
    gpu::device_info info{static_cast<int>(device.get_info<::sycl::info::device::max_compute_units>()),
                          device.get_info<::sycl::info::device::global_mem_size>(),
                          is_recent_nvidia ? gpu::progress::single_pass : gpu::progress::multi_launch};
    info.host_may_poll = is_recent_nvidia;
    info.shared_bytes = device.get_info<::sycl::info::device::local_mem_size>();
    return info;
  }

  static bool reaches(stream handle, const void* address) {
    const place& where = handle.where();
    return ::sycl::get_pointer_type(address, where.context) != ::sycl::usm::alloc::unknown ||
           where.device.has(::sycl::aspect::usm_system_allocations);
  }

  static void* allocate(stream handle, std::size_t bytes, memory_kind kind) {
    using usm = ::sycl::usm::alloc;
    const usm wanted = kind == memory_kind::device   ? usm::device
                       : kind == memory_kind::pinned ? usm::host
                                                     : usm::shared;
    const place& where = handle.where();
    return sycl::checked("allocating memory", [&] {
      return ::sycl::aligned_alloc(scratch_block::alignment, bytes, where.device, where.context, wanted);
    });
  }

  // sycl::free need not wait for anything, though some runtimes do.
  static void release(stream handle, void* block, memory_kind /*kind*/) noexcept {
    try {
      if (handle.is_default()) handle.queue().wait();
      for (::sycl::queue& used : registry::instance().used_queues()) used.wait();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the device is lost, and its work with it
    }
    release_idle(handle, block);
  }

  static void release_idle(stream handle, void* block) noexcept {
    try {
      ::sycl::free(block, handle.where().context);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the device is lost, and the block with it
    }
  }

  static void* allocate_ordered(stream handle, std::size_t bytes) {
    return sycl::checked("allocating memory", [&] { return pools::of(handle.where()).take(handle.queue(), bytes); });
  }

  static void release_ordered(stream handle, void* block) noexcept {
    try {
      pools::of(handle.where()).give_back(handle.queue(), block);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the device is lost, and the block with it
    }
  }

  static std::size_t pooled_bytes() {
    std::size_t bytes = 0;
    pools::for_each_on(default_stream().where().device, [&](pools::pool& pool) { bytes += pool.held_bytes(); });
    return bytes;
  }
  static void trim_pool(std::size_t bytes) {
    pools::for_each_on(default_stream().where().device, [&](pools::pool& pool) { pool.trim_to(bytes); });
  }
  static void limit_pool(std::size_t /*bytes*/) {}  // This pool never trims itself.

  static void copy(stream handle, void* to, const void* from, std::size_t bytes) {
    submit("copying memory", handle, [&](::sycl::queue& queue) { queue.memcpy(to, from, bytes); });
  }

  static void clear(stream handle, void* block, std::size_t bytes) {
    submit("clearing memory", handle, [&](::sycl::queue& queue) { queue.memset(block, 0, bytes); });
  }

  static void wait(stream handle) {
    sycl::checked("waiting for the device", [&] { handle.queue().wait_and_throw(); });
  }

  static stream create_stream() {
    const place& where = default_stream().where();
    return *sycl::checked("creating a queue", [&] { return new ::sycl::queue(sycl::make_queue(where)); });
  }

  static void destroy_stream(stream handle) noexcept { delete &handle.queue(); }

  static bool is_idle(stream handle) {
    return sycl::checked("asking a queue for its progress", [&] { return handle.queue().ext_oneapi_empty(); });
  }

  static void follow(stream handle, stream leader) {
    sycl::checked("ordering two queues",
                  [&] { handle.queue().ext_oneapi_submit_barrier({leader.queue().ext_oneapi_submit_barrier()}); });
  }

  static void call_back(stream handle, void (*function)(void*), void* context) {
    const auto task = [=](::sycl::handler& commands) { commands.host_task([=] { function(context); }); };
    submit("queueing a host function", handle, [&](::sycl::queue& queue) { queue.submit(task); });
  }

  static bool is_capturing(stream /*handle*/) { return false; }

#ifdef SYCL_LANGUAGE_VERSION
  static constexpr bool compiles_kernels = true;
  static constexpr index most_threads = INT32_MAX;  // DPC++ counts a grid's work-items in an int.
  using group = sycl::group;
  using thread = sycl::thread;
  // Intel's CPU device gives wrong results if a work-group's sub-groups reach different collectives.
  static constexpr int divergent_block_threads = group::width;

  template <class Kernel>
  static void launch(stream handle, gpu::block_range blocks, const Kernel& kernel, gpu::launch_order /*order*/) {
    try {
      handle.in_order([&](::sycl::queue& queue) {
        const auto submit = [&](const auto& launched) { sycl::submit<group::width>(queue, blocks, launched); };
        if constexpr (sizeof(Kernel) <= most_kernel_bytes) {
          submit(kernel);
        } else {
          sycl::with_stored_kernel(queue, handle.where(), kernel, submit);
        }
      });
    } catch (const ::sycl::exception& error) {
      throw_launch_error(handle.where().device, error);
    }
  }

 private:
  /// DPC++ checks each kernel's needs as it is submitted, so a device without `double` refuses only those that use it.
  [[noreturn]] static void throw_launch_error(const ::sycl::device& device, const ::sycl::exception& error) {
    std::string message =
        "launching a kernel on " + device.get_info<::sycl::info::device::name>() + ": " + error.what();
    if (error.code() == ::sycl::errc::kernel_not_supported) {
      const auto widths = device.get_info<::sycl::info::device::sub_group_sizes>();
      if (std::count(widths.begin(), widths.end(), std::size_t{group::width}) == 0) {
        message += " (define IMPEL_SYCL_SUB_GROUP_SIZE as a size that this device has: 16, 32 or 64)";
      } else if (!device.has(::sycl::aspect::fp64)) {
        message += " (this device has no double: look for one in the element types, the initial value or a functor)";
      }
    }
    throw system_error(error.code(), message);
  }
#else
  static constexpr bool compiles_kernels = false;
#endif

 private:
  template <class Command>
  static void submit(const char* action, stream handle, const Command& command) {
    sycl::checked(action, [&] { handle.in_order(command); });
  }
};

}  // namespace detail::sycl
IMPEL_NAMESPACE_END
