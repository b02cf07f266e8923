import base64
import io

import pytest
import segno
from PIL import Image

from searchscope.web.server import network


@pytest.mark.parametrize(
    ("accepted", "query", "language"),
    [
        ("ja-JP,en;q=0.8", "", "ja"),
        ("fr,en;q=0.9,ja;q=0.8", "", "en"),
        ("ja", "&lang=en", "en"),
        ("", "&lang=JA", "ja"),
    ],
)
def test_pages_streams_and_errors_follow_the_language(make_app, accepted, query, language):
    client = make_app().test_client(use_cookies=False)

    def get(address):
        return client.get(address + query, headers={"Accept-Language": accepted})

    assert f'<html lang="{language}"' in get("/graph?step=1").text
    with get("/graph/stream?step=5&speed=1000") as stream:
        assert ("proven cheapest" in stream.text) == (language == "en")
    assert ("must be" in get("/api/river?boat=x").json["error"]) == (language == "en")


def test_a_chosen_language_is_remembered_and_frames_are_cached_apart(make_app):
    client = make_app().test_client()
    english = client.get("/graph/frame?step=2").text
    client.get("/?lang=ja")
    assert client.get("/graph/frame?step=2").text != english
    assert client.get("/api/graph?lang=xx").json["option"] == "lang"


def test_sharing_warns_and_gives_a_code_of_the_step(make_app, parse, monkeypatch):
    monkeypatch.setattr(network, "_network_addresses", lambda: ["192.0.2.7"])
    app = make_app()

    def share():
        page = parse(app.test_client().post("/share", data={"page": "/graph?step=3"}).text)
        return {element.tag: element.attributes for element in page.elements}

    assert not network.open_to(make_app(), "127.0.0.1", 8000)
    assert "img" not in share()
    [warning] = network.open_to(app, "0.0.0.0", 8000)
    assert "Anyone on this network can use it" in str(warning)
    assert "192.0.2.7" in app.config["TRUSTED_HOSTS"]
    link = "http://192.0.2.7:8000/graph?step=3"
    assert share()["input"]["value"] == link
    code = Image.open(io.BytesIO(base64.b64decode(share()["img"]["src"].partition(",")[2])))
    modules = [not dark for row in segno.make_qr(link).matrix_iter() for dark in row]
    assert [bool(pixel) for pixel in code.convert("L").tobytes()] == modules
