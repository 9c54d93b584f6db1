"""Is run as `checker INPUT OUTPUT ANSWER`. A failed assertion means a wrong answer."""

import sys

# The tokens of the input, of the program's output and of the reference's, which is empty without
# --ref.
given, output, answer = (open(name, errors="replace").read().split() for name in sys.argv[1:4])

# Put the problem's own rule here.
assert sorted(output) == sorted(answer), "the tokens are not those of the answer"
