import re

import pytest


@pytest.fixture
def play(client, parse):
    """The frames of a stream, read as a browser reads server-sent events."""

    def frames(kind, **query):
        with client.get(f"/{kind}/stream", query_string=query) as response:
            assert response.mimetype == "text/event-stream"
            *messages, rest = response.text.split("\n\n")
        assert not rest
        lines = [re.split(r"\r\n|\r|\n", message) for message in messages]
        assert all(line.startswith("data: ") for message in lines for line in message)
        return [parse("\n".join(line[6:] for line in message)) for message in lines]

    return frames


def positions(frames):
    return [int(frame["moment"].attributes["data-at"]) for frame in frames]


@pytest.mark.parametrize("kind", ["graph", "puzzle", "river"])
def test_each_step_is_one_message_until_the_verdict(client, play, kind):
    result = client.get(f"/api/{kind}").json
    frames = play(kind, step=2, speed=30)
    assert positions(frames) == list(range(2, result["steps"] + 1))
    assert result["reason"] in frames[-1]["status"].text


def test_a_streamed_frame_is_the_frame_of_that_steps_page(visit, play):
    [streamed] = play("graph", step="end")
    assert streamed["moment"] == visit("/graph", step="end")["moment"]


def test_the_solution_replays_move_by_move(play):
    frames = play("graph", move=0, speed=30)
    assert [frame["position"].text.strip() for frame in frames] == [
        f"Move {move} of 4" for move in range(5)
    ]


def test_fast_playback_skips_frames_and_plays_through_a_long_run(client, play):
    options = {"couples": 200, "boat": 4}
    shown = positions(play("river", speed=10_000, **options))
    steps = client.get("/api/river", query_string=options).json["steps"]
    assert (shown[0], shown[-1]) == (0, steps)
    assert shown == sorted(shown)
    assert len(set(shown)) < steps


@pytest.mark.parametrize("query", ["speed=0", "speed=fast", "step=-1", "start=Nowhere"])
def test_bad_input_is_refused_before_the_stream_opens(client, query):
    assert client.get(f"/graph/stream?{query}").status_code == 400


def test_a_stream_over_the_limit_is_refused_until_one_closes(make_app):
    client = make_app(MOST_STREAMS=1).test_client()
    with client.get("/river/stream"):
        refused = client.get("/river/stream")
        assert (refused.status_code, "Retry-After" in refused.headers) == (503, True)
        assert client.get("/river").status_code == 200
    with client.get("/river/stream") as response:
        assert response.status_code == 200
