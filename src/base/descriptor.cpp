#include "base/descriptor.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

namespace refute {

long checked(long result, const char* what) {
  if (result < 0) {
    throw std::system_error(errno, std::generic_category(), what);
  }
  return result;
}

Descriptor::~Descriptor() {
  if (is_open()) {
    close(number_);
  }
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
  reader = Descriptor(ends[0]);
  writer = Descriptor(ends[1]);
}

Pipe polled_pipe() {
  Pipe pipe;
  checked(fcntl(pipe.reader.get(), F_SETFL, O_NONBLOCK), "cannot set up a pipe");
  return pipe;
}

bool read_more(int descriptor, std::string& text) {
  std::array<char, 1 << 16> block;
  const ssize_t size = read(descriptor, block.data(), block.size());
  text.append(block.data(), std::max<ssize_t>(size, 0));
  return size > 0;
}

Descriptor open_null_device() {
  return Descriptor(checked(open("/dev/null", O_RDWR | O_CLOEXEC), "cannot open /dev/null"));
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) {
      return false;
    }
    bytes.remove_prefix(written < 0 ? 0 : written);
  }
  return true;
}

MemoryFile::MemoryFile()
    : file_(checked(memfd_create("refute", MFD_CLOEXEC), "cannot make a file in memory")) {}

void MemoryFile::replace(std::string_view bytes) const {
  constexpr const char* what = "cannot write a file in memory";
  for (std::size_t done = 0; done < bytes.size();) {
    done +=
        checked(pwrite(get(), &bytes[done], bytes.size() - done, static_cast<off_t>(done)), what);
  }
  checked(ftruncate(get(), static_cast<off_t>(bytes.size())), what);
  checked(lseek(get(), 0, SEEK_SET), "cannot rewind a file in memory");
}

std::size_t MemoryFile::size() const {
  struct stat status {};
  checked(fstat(get(), &status), "cannot measure a file in memory");
  return status.st_size;
}

std::string MemoryFile::read(std::size_t size) const {
  std::string bytes(size, '\0');
  bytes.resize(checked(pread(get(), bytes.data(), size, 0), "cannot read a file in memory"));
  return bytes;
}

}  // namespace refute
