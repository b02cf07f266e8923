from urllib.parse import parse_qs

import pytest

LONG = {"start": "867254301", "algorithm": "bfs"}


@pytest.mark.parametrize(
    ("path", "options", "changed"),
    [
        ("/puzzle", LONG, {"max_steps"}),
        ("/puzzle/compare", {**LONG, "vs_algorithm": "ucs"}, {"max_steps", "vs_max_steps"}),
    ],
)
def test_cancel_ends_a_search_at_the_steps_already_shown(make_app, parse, path, options, changed):
    client = make_app().test_client()
    running = parse(client.get(f"{path}/frame", query_string=options).text)
    changes = parse_qs(running["cancel"].attributes["data-run"])
    assert changes.keys() == {"step", *changed}
    ended = client.get(path, query_string=options | changes).text
    assert "nothing is proved" in ended
    assert 'id="cancel"' not in ended
