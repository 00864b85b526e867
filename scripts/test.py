"""Run the tests, from the project's top folder. Arguments go to pytest.

`--spark` adds the tests on Spark, which need Java 17 and take far longer.
"""

import sys

from environment import ROOT, run

if __name__ == "__main__":
    arguments = [word for word in sys.argv[1:] if word != "--spark"]
    if "--spark" in sys.argv:
        extra, scope = "test,spark", "--dist=loadgroup"
    else:
        extra, scope = "test", "--ignore=tests/spark"
    sys.exit(run(["-m", "pytest", scope, *arguments], extra=extra, folder=ROOT))
