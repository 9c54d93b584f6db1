#include "toolchain/missing.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace refute {
namespace {

struct Lack {
  std::string_view sign;
  std::string_view advice;
};

// By the start of the header's name.
constexpr std::array<Lack, 10> missing_headers{{
    {"testlib.h",
     "It needs testlib.h, which does not come with refute; put it beside the source, or name it "
     "with --testlib"},
    {"boost/", "It needs Boost; on Debian: apt-get install libboost-dev"},
    {"gmp",
     "It needs GMP; on Debian: apt-get install libgmp-dev, and give --flags='-lgmpxx -lgmp'"},
    {"Eigen/",
     "It needs Eigen; on Debian: apt-get install libeigen3-dev, and give "
     "--flags=-I/usr/include/eigen3"},
    {"atcoder/",
     "It needs the AtCoder Library; put its atcoder folder beside the source, or name the folder "
     "above it with --flags=-IFOLDER"},
    {"format", "It needs g++ 13 or later; name one with --compiler"},
    {"print", "It needs g++ 14 or later; name one with --compiler"},
    {"conio.h", "That header exists only on Windows; remove it, and any call of getch()"},
    {"windows.h", "That header exists only on Windows; remove it"},
    {"",
     "It needs that header; put it beside the source, or name its folder with --flags=-IFOLDER"},
}};

// By a part of the message. The first that fits wins.
constexpr std::array<Lack, 13> other_lacks{{
    {"No module named 'numpy'", "It needs NumPy; on Debian: apt-get install python3-numpy"},
    {"No module named 'scipy'", "It needs SciPy; on Debian: apt-get install python3-scipy"},
    {"No module named 'sympy'", "It needs SymPy; on Debian: apt-get install python3-sympy"},
    {"No module named 'networkx'",
     "It needs NetworkX; on Debian: apt-get install python3-networkx"},
    {"No module named 'sortedcontainers'",
     "It needs Sorted Containers; on Debian: apt-get install python3-sortedcontainers"},
    {"No module named '", "It needs that module; install it, or name its folder in PYTHONPATH"},
    {"error[E0432]",
     "If it needs a crate such as proconio, build it with `cargo build --release`, and give refute "
     "that executable"},
    {"Cannot find module '", "It needs that module; name the folder that holds it in NODE_PATH"},
    {"error while loading shared libraries",
     "It needs that library; install it, or name its folder in LD_LIBRARY_PATH"},
    {"/env: ", "It needs the interpreter that its first line names"},
    {"UnsupportedClassVersionError",
     "It needs a java as new as javac; name one with --interpreter"},
    {"`System.Numerics'",
     "It needs System.Numerics; on Debian: apt-get install libmono-system-numerics4.0-cil"},
    {": error CS", "If it is written for .NET, it needs a newer C# than Mono's mcs, which has 7"},
}};

}  // namespace

std::string_view missing_header(std::string_view message) {
  for (const auto& [before, after] : {std::pair<std::string_view, std::string_view>{
                                          "fatal error: ", ": No such file or directory"},
                                      {"fatal error: '", "' file not found"}}) {
    for (std::string_view line : split_lines(message)) {
      if (contains(line, before) && line.ends_with(after)) {
        line.remove_suffix(after.size());
        return line.substr(line.find(before) + before.size());
      }
    }
  }
  return {};
}

std::string what_is_missing(std::string_view message) {
  if (const std::string_view header = missing_header(message); !header.empty()) {
    const auto names_it = [&](const Lack& lack) { return header.starts_with(lack.sign); };
    return std::string(std::ranges::find_if(missing_headers, names_it)->advice);
  }
  const auto* const found = std::ranges::find_if(
      other_lacks, [&](const Lack& lack) { return contains(message, lack.sign); });
  return found != other_lacks.end() ? std::string(found->advice) : "";
}

}  // namespace refute
