import os
import signal
from pathlib import Path

import hypothesis
import pytest

from tests.engines.registry import ENGINES, SPARK_CLUSTER, start

os.environ["DO_NOT_TRACK"] = "1"
# A job in the background ignores Ctrl-C, and a test that sends one would wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)
hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--engines", default="duckdb,sqlite", help=f"all, or some of {','.join(ENGINES)}")
    parser.addoption("--keep-rendered", action="store_true", help="write the files in tests/core/rendered anew")


def pytest_configure(config):
    config.addinivalue_line("markers", "engines(*names): give the engine fixture only these of the chosen engines")
    if unknown := set(chosen_engines(config)) - set(ENGINES):
        raise pytest.UsageError(f"Unknown engine {', '.join(unknown)}. Choose all, or from {', '.join(ENGINES)}.")


def chosen_engines(config):
    option = config.getoption("--engines")
    return list(ENGINES) if option == "all" else option.split(",")


def pytest_generate_tests(metafunc):
    if "engine" not in metafunc.fixturenames:
        return
    names = chosen_engines(metafunc.config)
    if only := metafunc.definition.get_closest_marker("engines"):
        available = [*names, SPARK_CLUSTER] if "spark" in names else names
        left_out = pytest.mark.skip(reason=f"needs --engines {','.join(only.args).replace(SPARK_CLUSTER, 'spark')}")
        names = [name for name in only.args if name in available] or [pytest.param(only.args[0], marks=left_out)]
    metafunc.parametrize("engine", names, indirect=True, scope="session")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Run each engine's tests together, so that it starts once and has stopped before the next one starts."""
    order = [None, *ENGINES, SPARK_CLUSTER]
    items.sort(key=lambda item: order.index(item.callspec.params.get("engine") if hasattr(item, "callspec") else None))


@pytest.fixture(scope="session")
def engine(request):
    with start(request.param) as started:
        yield started


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the published answers in ../shared/data are absent")
    return folder
