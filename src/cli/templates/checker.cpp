// Is run as `checker INPUT OUTPUT ANSWER`, and exits with 0 to accept or 1 to reject.

#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

std::vector<std::string> tokens_in(const char* path) {
  std::ifstream file(path);
  return {std::istream_iterator<std::string>(file), {}};
}

int main(int /*argc*/, char** argv) {
  // argv[1] holds the input. The answer is the reference's, and empty without --ref.
  std::vector<std::string> output = tokens_in(argv[2]);
  std::vector<std::string> answer = tokens_in(argv[3]);

  // Put the problem's own rule here.
  std::sort(output.begin(), output.end());
  std::sort(answer.begin(), answer.end());
  if (output != answer) {
    std::cerr << "the tokens are not those of the answer\n";
    return 1;
  }
}
