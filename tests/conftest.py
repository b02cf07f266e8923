from contextlib import ExitStack

import pytest

from tests.servers import poll, running

collect_ignore = ["own_searches"]  # Students' files, which tests load as a student would.


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keeps pattern tables and uploads out of the user's folders, in servers and workers too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEARCHSCOPE_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("SEARCHSCOPE_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture
def eventually():
    return poll


@pytest.fixture
def start():
    """Starts real servers, each with its own settings."""
    with ExitStack() as servers:
        yield lambda **settings: servers.enter_context(running(**settings))
