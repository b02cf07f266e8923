"""The built-in lessons must read rightly on a phone, where the page is laid out differently."""

import re

import pytest

from searchscope.teaching.lesson import BUILT_IN, Link, lesson_files, read_lesson

POSITION = re.compile(
    r"\b(left|right|above|below|beneath|under(neath| it| the)|beside|next to|top|bottom|upper\w*"
    r"|lower (panel|half)|corner|side by side|scroll)\b|[左右上下]|横に並|並べて比|スクロール",
    re.IGNORECASE,
)
NOT_ABOUT_THE_PAGE = re.compile(
    "left bank|top of the stack|左岸|左右する|スタックのいちばん上|上[限手回]|[上下]界|以[上下]"
)
RUN = {"en": r"\b[Rr]un ([AB])\b", "ja": "実行([AB])"}

every_lesson = pytest.mark.parametrize(
    ("language", "path"),
    [
        pytest.param(language, path, id=path.name)
        for versions in lesson_files(BUILT_IN).values()
        for language, path in versions.items()
    ],
)


def on_one_line(text):
    return " ".join(text.split())


@every_lesson
def test_no_lesson_says_where_something_is_on_the_page(language, path):
    text = NOT_ABOUT_THE_PAGE.sub("", on_one_line(path.read_text("utf-8")))
    assert [found[0] for found in POSITION.finditer(text)] == []


@every_lesson
def test_compared_runs_are_introduced_by_their_letters(language, path):
    for stop in read_lesson(path.name, path, Link).stops:
        letters = set(re.findall(RUN[language], on_one_line(stop.text)))
        assert letters == ({"A", "B"} if "/compare" in stop.page else set()), stop.title
