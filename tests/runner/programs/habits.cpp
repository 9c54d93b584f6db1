// Shows whether it started from a clean state, then does what the first word of its input says.

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cfenv>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace {

struct Reader {
  Reader() {
    std::ios::sync_with_stdio(false);
    std::cin >> habit >> number;
  }
  ~Reader() { std::cout << "destroyed" << std::endl; }

  std::string habit;
  int number = 0;
} input;

int zeroed;
int initialised = 5;
thread_local int per_thread = 1;
char huge[60'000'000];
std::vector<int> constructed(3, 1);

int recurse(int depth) {
  volatile char frame[100] = {};
  return depth == 0 ? 0 : recurse(depth - 1) + 1 + frame[depth % 100];
}

void show_state() {
  static int local = 10;
  constructed.push_back(input.number);
  std::cout << "state " << ++zeroed << ' ' << ++initialised << ' ' << ++per_thread << ' ' << ++local
            << ' ' << constructed.size() << ' ' << std::rand() << ' ' << std::fegetround() << ' '
            << input.number << ' ' << 1.0 / 3 << std::endl;
  std::cout << std::hex << std::fixed;
  std::fesetround(FE_UPWARD);
  std::atexit([] { std::cout << "handler\n"; });
}

void be_awkward(const std::string& habit) {
  if (habit == "exit" || habit == "exit-code") {
    std::printf("unflushed\n");
    std::exit(habit == "exit" ? 0 : 3);
  } else if (habit == "close") {
    std::fclose(stdin);
    std::fclose(stdout);
  } else if (habit == "recurse") {
    std::cout << recurse(500'000);
  } else if (habit == "heap") {
    auto* leaked = static_cast<volatile int*>(std::calloc(2'000'000, sizeof(int)));
    leaked[1'999'999] = leaked[1'999'999] + 1;
    std::cout << leaked[1'999'999];
  } else if (habit == "globals") {
    std::cout << ++huge[input.number] + ++huge[sizeof huge / 2 + input.number] +
                     ++huge[sizeof huge - input.number];
  } else if (habit == "catch") {
    try {
      std::cout << constructed.at(99);
    } catch (const std::out_of_range&) {
      std::cout << "caught";
    }
  } else if (habit == "read-all") {
    std::cout << std::string(std::istreambuf_iterator<char>(std::cin), {}).size();
  } else if (habit == "thread") {
    std::thread([] { std::cout << "from a thread"; }).join();
  } else if (habit == "raw-exit") {
    syscall(SYS_exit_group, 0);
  } else if (habit == "file") {
    std::cout << (open("note", O_CREAT | O_EXCL | O_WRONLY, 0600) >= 0);
  } else if (habit == "notice-runner") {
    // Only in the snapshot host is the input a file with no number.
    struct stat status {};
    fstat(0, &status);
    std::cout << (status.st_ino == 0);
  } else if (habit == "chatter") {
    std::cout << std::string(2'000'000, 'x');
    std::cerr << std::string(20'000'000, 'x');
  }
}

void fail(const std::string& habit) {
  if (habit == "throw") {
    throw std::runtime_error("on purpose");
  }
  if (habit == "segfault") {
    *static_cast<volatile int*>(nullptr) = 0;
  }
  if (habit == "stale") {
    std::vector<char> block(800'000);
    const volatile char* const stale = block.data();
    block = std::vector<char>();
    std::cout << stale[400'000];
  }
  if (habit == "sleep") {
    sleep(600);
  }
  while (habit == "spin" || habit == "flood" || habit == "hoard") {
    huge[zeroed] = static_cast<char>(std::rand());
    zeroed = habit == "hoard" ? (zeroed + 4096) % 50'000'000 : 0;
    std::cout << (habit == "flood" ? "more and more and more\n" : "");
  }
}

}  // namespace

int main() {
  show_state();
  be_awkward(input.habit);
  fail(input.habit);
}
