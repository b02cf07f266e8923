import pytest


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keeps pattern tables and uploads out of the user's folders, in servers and workers too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEARCHSCOPE_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("SEARCHSCOPE_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield
