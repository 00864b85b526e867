"""Run the tests, from the project's top folder. Arguments go to pytest."""

import sys

from environment import ROOT, run

if __name__ == "__main__":
    sys.exit(run(["-m", "pytest", *sys.argv[1:]], extra="test", folder=ROOT))
