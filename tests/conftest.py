import os
import signal
from pathlib import Path

import pytest

import sqlmine


@pytest.fixture(scope="session", autouse=True)
def heed_ctrl_c():
    """A shell's background jobs start with SIGINT ignored, and pass that on to their children."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data sets, which are not part of the project."""
    folder = os.environ.get("SQLMINE_TEST_DATA")
    if not folder:
        pytest.skip("set SQLMINE_TEST_DATA to the folder of public data sets")
    return Path(folder)


@pytest.fixture
def warehouse():
    with sqlmine.connect() as opened:
        yield opened
