#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace refute {

// Throws std::system_error, with errno, if a system call's result is negative.
long checked(long result, const char* what);

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(long number) : number_(static_cast<int>(number)) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }
  bool is_open() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

struct Pipe {
  Pipe();

  Descriptor reader;
  Descriptor writer;
};

// Reading it never waits.
Pipe polled_pipe();

// Appends what one read gives. False if that is nothing.
bool read_more(int descriptor, std::string& text);

Descriptor open_null_device();

// False if the other end is gone, or the disk is full.
bool write_all(int descriptor, std::string_view bytes);

// A nameless file in memory. As a program's standard stream it behaves like the judge's files: it
// never fills up as a pipe does, it ends, and it can be mapped. It cannot be left behind either.
class MemoryFile {
 public:
  MemoryFile();

  int get() const { return file_.get(); }

  // Also rewinds it, for every process that shares it.
  void replace(std::string_view bytes) const;
  std::size_t size() const;
  std::string read(std::size_t size) const;

 private:
  Descriptor file_;
};

}  // namespace refute
