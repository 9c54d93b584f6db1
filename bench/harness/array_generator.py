"""Prints one input, as array_generator.cpp does."""

import random
import sys

random.seed(int(sys.argv[1]))
count = random.randint(1, 8)
print(count)
print(*(random.randint(-10, 10) for _ in range(count)))
