#pragma once

// What the hosts need from the processor, the kernel and the C library.
//
// The hosts are linked into the user's program, where a global named mmap or fork would take the
// place of the library's function. So they call only names that start with an underscore, and the
// few that the C library cannot start without.

#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/ucontext.h>

#include <csignal>
#include <cstddef>
#include <cstdint>

namespace refute::host {

struct SystemCall {
  long number = 0;
  long arguments[5] = {};
};

#if defined(__x86_64__)

inline long raw_system_call(long number, long a = 0, long b = 0, long c = 0, long d = 0, long e = 0,
                            long f = 0) {
  register long fourth asm("r10") = d;
  register long fifth asm("r8") = e;
  register long sixth asm("r9") = f;
  // The sixth is cleared, or a later call of the program might carry the host's mark.
  asm volatile("syscall\n xor %%r9d, %%r9d"
               : "+a"(number), "+r"(sixth)
               : "D"(a), "S"(b), "d"(c), "r"(fourth), "r"(fifth)
               : "rcx", "r11", "cc", "memory");
  return number;
}

[[noreturn]] inline void continue_on_stack(void* top, void (*function)()) {
  asm volatile("mov %0, %%rsp\n call *%1" : : "r"(top), "r"(function) : "memory");
  __builtin_unreachable();
}

inline std::uint64_t clock_ticks() {
  return __builtin_ia32_rdtsc();
}

// For a signal's handler: the call that a filter has stopped, and where its result goes.
inline SystemCall stopped_call(long number, const mcontext_t& context) {
  const auto& registers = context.gregs;
  return {number,
          {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX], registers[REG_R10],
           registers[REG_R8]}};
}

inline void set_result(mcontext_t& context, long result) {
  context.gregs[REG_RAX] = result;
}

// As a return from that signal's handler would. Its frame has to be intact.
[[noreturn]] inline void return_from_signal(siginfo_t* /*cause*/, ucontext_t* context) {
  asm volatile("mov %0, %%rsp\n syscall" : : "r"(context), "a"(SYS_rt_sigreturn) : "memory");
  __builtin_unreachable();
}

#elif defined(__aarch64__)

inline long raw_system_call(long number, long a = 0, long b = 0, long c = 0, long d = 0, long e = 0,
                            long f = 0) {
  register long call asm("x8") = number;
  register long first asm("x0") = a;
  register long second asm("x1") = b;
  register long third asm("x2") = c;
  register long fourth asm("x3") = d;
  register long fifth asm("x4") = e;
  register long sixth asm("x5") = f;
  asm volatile("svc 0\n mov x5, xzr"
               : "+r"(first), "+r"(sixth)
               : "r"(call), "r"(second), "r"(third), "r"(fourth), "r"(fifth)
               : "memory");
  return first;
}

[[noreturn]] inline void continue_on_stack(void* top, void (*function)()) {
  asm volatile("mov sp, %0\n blr %1" : : "r"(top), "r"(function) : "memory");
  __builtin_unreachable();
}

inline std::uint64_t clock_ticks() {
  std::uint64_t ticks = 0;
  asm volatile("mrs %0, cntvct_el0" : "=r"(ticks));
  return ticks;
}

// For a signal's handler: the call that a filter has stopped, and where its result goes.
inline SystemCall stopped_call(long number, const mcontext_t& context) {
  const auto* const registers = context.regs;
  return {number,
          {long(registers[0]), long(registers[1]), long(registers[2]), long(registers[3]),
           long(registers[4])}};
}

inline void set_result(mcontext_t& context, long result) {
  context.regs[0] = result;
}

// As a return from that signal's handler would. Its frame has to be intact.
[[noreturn]] inline void return_from_signal(siginfo_t* cause, ucontext_t* /*context*/) {
  register long call asm("x8") = SYS_rt_sigreturn;
  asm volatile("mov sp, %0\n svc 0" : : "r"(cause), "r"(call) : "memory");
  __builtin_unreachable();
}

#else
#error "refute runs on x86-64 and AArch64"
#endif

// In the place of a sixth argument, it tells the filter that a call is the host's own. It is a
// multiple of any page's size, so that it can be the offset of an anonymous mapping.
inline constexpr std::uint32_t host_mark = 0x72650000;

// A negative result is an errno value.
template <class... Arguments>
long system_call(long number, Arguments... arguments) {
  const long given[5] = {long(arguments)...};
  return raw_system_call(number, given[0], given[1], given[2], given[3], given[4], host_mark);
}

inline long system_call(const SystemCall& call) {
  const auto [first, second, third, fourth, fifth] = call.arguments;
  return system_call(call.number, first, second, third, fourth, fifth);
}

template <class Type>
Type* pointer_from(long argument) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel takes and gives addresses as integers.
  return reinterpret_cast<Type*>(argument);
}

// Zeroed pages that take up memory only once they are written, or null.
inline char* map_pages(std::size_t size, int sharing = MAP_PRIVATE,
                       int access = PROT_READ | PROT_WRITE) {
  const long address =
      system_call(SYS_mmap, 0, size, access, sharing | MAP_ANONYMOUS | MAP_NORESERVE, -1);
  return address < 0 ? nullptr : pointer_from<char>(address);
}

// Of a file that other processes map too, or null. A snapshot host's filter would refuse it.
template <class Type>
Type* map_file(int descriptor) {
  const long address =
      raw_system_call(SYS_mmap, 0, sizeof(Type), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  return address < 0 ? nullptr : pointer_from<Type>(address);
}

// Functions of the C library under their reserved names, which no program defines.
namespace libc {

int page_bytes() asm("__getpagesize");
int fork_process() asm("__fork");
int at_exit(void (*handler)(void*), void* argument, void* library) asm("__cxa_atexit");
int handle_signal(int signal, const struct sigaction* action,
                  struct sigaction* previous) asm("__sigaction");

}  // namespace libc

}  // namespace refute::host
