"""The stylesheets and the script that assets.py builds from static/."""

import tinycss2

from searchscope import assets

SKIPPING = {"skip_comments": True, "skip_whitespace": True}


def test_the_scene_stylesheet_holds_only_plain_values():
    rules = tinycss2.parse_stylesheet(assets.scene_stylesheet(), **SKIPPING)
    assert {rule.type for rule in rules} == {"qualified-rule"}
    for rule in rules:
        selector = tinycss2.serialize(rule.prelude)
        assert ":hover" not in selector and ":focus" not in selector
        for declaration in tinycss2.parse_blocks_contents(rule.content, **SKIPPING):
            assert not declaration.name.startswith("--"), selector
            assert "(" not in tinycss2.serialize(declaration.value), selector


def test_the_light_theme_has_colours_and_fonts():
    theme = assets.light_theme()
    assert theme["--ink"] == "#1c2330"
    assert theme["--orange"] == "#e69f00"
    assert theme["--sans"].startswith("Inter, ")
    assert not [name for name, value in theme.items() if "(" in value or "\n" in value]
