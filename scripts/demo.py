"""Build the example warehouse and print its best rules. Arguments go to `sqlmine demo`."""

import sys

from environment import run

if __name__ == "__main__":
    sys.exit(run(["-m", "sqlmine", "demo", *sys.argv[1:]]))
