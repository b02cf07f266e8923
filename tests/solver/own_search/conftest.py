from textwrap import dedent

import pytest


@pytest.fixture
def written(tmp_path):
    """Saves a student's file, and gives the address of its function `search`."""

    def write(text, name="mine.py"):
        (tmp_path / name).write_text(dedent(text).lstrip("\n"), "utf-8")
        return f"{tmp_path / name}:search"

    return write
