"""Reads the manual, for the tests that hold it to the solver."""

import re
import shlex
from textwrap import dedent

from click.testing import CliRunner

from searchscope.cli import main
from tests.servers import ROOT


def read(page):
    return (ROOT / "docs" / page).read_text("utf-8")


def section(page, title):
    return re.split(r"\n##+ ", read(page).partition(f"# {title}\n")[2])[0]


def typed_example(page, title):
    return dedent(re.search(r"(^    .*\n)+", section(page, title), re.MULTILINE)[0])


def quoted(page, title):
    """The words of a section that are set as code."""
    return set(re.findall(r"`([\w-]+)`", section(page, title)))


def limits(page, title):
    """The figures in a section's table of limits."""
    figures = re.findall(r"\| ([\d,]+) \|$", section(page, title), re.MULTILINE)
    return [int(figure.replace(",", "")) for figure in figures]


def exit_codes(page):
    """What each command of a page exits with."""
    commands = re.findall(r"^searchscope (.*)", read(page), re.MULTILINE)
    return [CliRunner().invoke(main, shlex.split(command)).exit_code for command in commands]


def glossary_example(key):
    entry = read("student/glossary.md").partition(f'<a id="{key}">')[2]
    example = entry.partition("**Example:** ")[2].partition("\n\n")[0]
    return " ".join(re.sub(r"\[|\]\(.*?\)", "", example).split())
