import pytest


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keeps pattern tables out of the user's cache folder, in servers and workers too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEARCHSCOPE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
