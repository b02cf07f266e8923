from dataclasses import dataclass, field
from html.parser import HTMLParser

import pytest

from searchscope.app import create_app

VOID = {"br", "hr", "img", "input", "link", "meta"}


@dataclass
class Element:
    tag: str
    attributes: dict
    text: str = ""
    inside: list = field(default_factory=list)


class Page(HTMLParser):
    """The elements of some HTML, whose tags must balance."""

    def __init__(self, html):
        super().__init__()
        self.elements, self._open = [], []
        self.feed(html)
        assert not self._open

    def handle_starttag(self, tag, attrs):
        self.handle_startendtag(tag, attrs)
        if tag not in VOID:
            self._open.append(self.elements[-1])

    def handle_startendtag(self, tag, attrs):
        self.elements.append(Element(tag, dict(attrs)))
        for parent in self._open:
            parent.inside.append(self.elements[-1])

    def handle_endtag(self, tag):
        assert self._open.pop().tag == tag

    def handle_data(self, data):
        for element in self._open:
            element.text += data

    def having(self, attribute, value):
        return [e for e in self.elements if e.attributes.get(attribute) == value]

    def __getitem__(self, identifier):
        [element] = self.having("id", identifier)
        return element


@pytest.fixture(scope="session")
def parse():
    return Page


@pytest.fixture(scope="session")
def client():
    app = create_app({"TESTING": True, "SEARCH_PROCESSES": 1})
    yield app.test_client()
    app.extensions["searchscope"].close()


@pytest.fixture(scope="session")
def visit(client):
    def get(path, status=200, headers=None, **query):
        response = client.get(path, query_string=query, headers=headers)
        assert response.status_code == status
        return Page(response.text)

    return get


@pytest.fixture
def make_app():
    """For a test that needs its own settings, or empty caches."""
    apps = []

    def make(**config):
        apps.append(create_app({"TESTING": True, "SEARCH_PROCESSES": 1, **config}))
        return apps[-1]

    yield make
    for app in apps:
        app.extensions["searchscope"].close()
