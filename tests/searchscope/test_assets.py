"""The stylesheets and the script that assets.py builds from static/."""

import re

import tinycss2

from searchscope import assets

SKIPPING = {"skip_comments": True, "skip_whitespace": True}


def test_the_scene_stylesheet_holds_only_plain_values():
    rules = tinycss2.parse_stylesheet(assets.scene_stylesheet(assets.light_theme()), **SKIPPING)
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


def test_no_import_or_export_is_left_in_the_script():
    script = assets.build_assets()[1]["searchscope.js"].data.decode()
    assert not re.findall(r"^(?:import|export)\b.*", script, re.MULTILINE)


def test_the_editor_is_an_asset_of_its_own():
    built = assets.build_assets()[1]
    assert built[assets.EDITOR].data.startswith(b"var CodeMirror=")
    assert b"cm-scroller" not in built["searchscope.js"].data


def test_an_import_may_span_lines(tmp_path, monkeypatch):
    (tmp_path / "a.js").write_text('import {\n  one,\n  two,\n} from "./b.js";\n')
    (tmp_path / "b.js").write_text("export const one =\n  1;\nexport function two(\n) {}\n")
    monkeypatch.setattr(assets, "STATIC", tmp_path)
    script = assets.bundle()
    assert script.index("return { one, two };") < script.index('  two,\n} = modules["b.js"];')
