import gc
import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings
from servers import Server
from support import CORPUS

import starcert

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), derandomize=False, max_examples=1500)
settings.register_profile("brief", settings.get_profile("quick"), max_examples=12)
settings.load_profile("quick")

# A shell starts background jobs with Ctrl-C ignored, and the tests' own processes would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# A developer's own settings must not send the tests to their server.
for name in ("STARCERT_SERVER", "STARCERT_TOKEN", "STARCERT_DEBUG", "FORCE_COLOR"):
    os.environ.pop(name, None)

# The tests already use every core, and numpy's idle threads would spin against them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Or else each of the many processes that the tests start would compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_collection_finish():
    """Or else every full collection would walk all the test modules, and all that they import."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_runtest_setup(item):
    if item.get_closest_marker("corpus") and not CORPUS.is_dir():
        pytest.skip("the corpus of published puzzles is absent")


@pytest.fixture(scope="session")
def server():
    with Server("--web", "0", "--metrics", "0") as running:
        yield running


@pytest.fixture(scope="session", params=["embedded", "remote"])
def client(request):
    """Runs the test twice: in this process, and through the server."""
    remote = request.param == "remote"
    with starcert.connect(request.getfixturevalue("server").address) if remote else starcert.Client() as made:
        yield made


@pytest.fixture
def here(tmp_path, monkeypatch):
    """Makes an empty folder the current one."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
