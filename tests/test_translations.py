import re
from pathlib import Path
from string import Formatter

from click.testing import CliRunner
from jinja2 import Environment, nodes

from searchscope.cli import main
from solver import solve, speaking
from tools.translations import updated

TEMPLATES = Path(__file__).parent.parent / "templates"
SAME_IN_BOTH = {"Searchscope", "English"}


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name}


def test_every_message_is_translated_with_the_same_values():
    wrong = []
    for message in list(updated())[1:]:
        english, japanese = message.id, message.string
        if message.pluralizable:
            english, japanese = english[1], japanese[0]
        if not japanese or placeholders(english) != placeholders(japanese):
            wrong.append(english)
    assert not wrong, "Run make translations, and fill in solver/text/locale/ja.po."


def test_no_template_has_words_outside_a_message():
    stray = {}
    for file in TEMPLATES.rglob("*.html"):
        tree = Environment().parse(file.read_text("utf-8"))
        html = "\0".join(piece.data for piece in tree.find_all(nodes.TemplateData))
        html = re.sub(r"<(dt|textarea|code|kbd|pre|script|style)\b.*?</\1>", "", html, flags=re.S)
        texts = re.findall(r'>([^<>="]*)<', html)
        texts += re.findall(r'(?:aria-label|title|placeholder|alt)="([^"]*)"', html)
        if words := set(re.findall("[A-Za-z]{4,}", " ".join(texts))) - SAME_IN_BOTH:
            stray[file.name] = words
    assert not stray


def test_the_library_and_the_command_line_speak_japanese():
    with speaking("ja"):
        assert "幅優先探索" in solve("river").result()["reason"]
    assert "Breadth-first" in solve("river").result()["reason"]
    audit = CliRunner().invoke(main, "audit graph --lang ja").output
    assert "許容的" in audit
    assert "無矛盾" in audit
