import pytest

from searchscope.app import create_app


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    lessons = tmp_path_factory.mktemp("lessons")
    app = create_app({"TESTING": True, "SEARCH_PROCESSES": 1, "LESSONS": lessons})
    yield app
    app.extensions["searchscope"].close()
