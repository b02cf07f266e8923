"""Workers that die, visitors who vanish, and a server that is told to stop."""

import json
import os
import signal
import socket
import struct
from contextlib import suppress

import psutil
import pytest

LONG = "/api/river?couples=300&boat=4"
SLOW_STREAM = "/river/stream?speed=0.1&couples=50&boat=4"


def ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_a_killed_worker_is_reported_and_replaced(start):
    server = start(PATIENCE_SECONDS=60)
    worker = server.searching()
    asker = server.ask(f"/api/puzzle?{server.ENDLESS}")
    worker.kill()
    with asker.getresponse() as response:
        assert response.status == 503
        assert "ended early" in json.load(response)["error"]
    assert json.loads(server.get(LONG).text)["cost"] == 597


def test_a_worker_killed_while_idle_takes_the_others_with_it_and_searches_go_on(start, eventually):
    server = start(SEARCH_PROCESSES=2)
    assert server.get(LONG).status == 200
    killed, other = server.workers()
    killed.kill()
    assert eventually(lambda: not killed.is_running())
    assert eventually(lambda: server.get(LONG + "&algorithm=ucs").status == 200)
    assert ended(other)
    assert len(server.workers()) == 2


def test_searches_give_way_to_pages(start):
    server = start()
    assert server.searching().nice() > psutil.Process(server.process.pid).nice()


@pytest.mark.parametrize("reset", [False, True])
def test_a_viewer_who_vanishes_frees_the_stream(start, eventually, reset):
    server = start(MOST_STREAMS=1)
    viewer = server.ask(SLOW_STREAM)
    viewer.sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", reset, 0))
    with viewer.getresponse() as response:
        assert response.readline().startswith(b"data: ")
        assert server.get("/graph/stream?step=end").status == 503
    viewer.close()
    assert eventually(lambda: server.get("/graph/stream?step=end").status == 200)


def test_a_search_ends_when_the_request_that_awaits_it_hangs_up(start, eventually):
    server = start(PATIENCE_SECONDS=1)
    asker = server.ask(f"/api/puzzle?{server.ENDLESS}")
    worker = server.searching()
    asker.close()
    assert eventually(lambda: ended(worker))
    assert server.get(LONG).status == 200


@pytest.mark.parametrize(
    ("send", "number", "under_way"),
    [
        (os.killpg, signal.SIGINT, True),  # A terminal sends Ctrl-C to the workers too.
        (os.killpg, signal.SIGINT, False),
        (os.killpg, signal.SIGTERM, True),
        (os.kill, signal.SIGTERM, True),
    ],
)
def test_stopping_is_silent_and_leaves_no_process(start, eventually, send, number, under_way):
    server = start()
    with server.ask(SLOW_STREAM).getresponse() as stream:
        assert stream.readline().startswith(b"data: ")
        server.ask(f"/api/puzzle?{server.ENDLESS}")
        assert server.searching() if under_way else eventually(server.workers)
        children = server.children()
        send(server.process.pid, number)
        # Waitress complains here if it has waited for a thread.
        assert server.process.communicate(timeout=60) == ("", "")
    assert server.process.returncode == 0
    assert eventually(lambda: all(map(ended, children)))


def test_workers_do_not_outlive_a_killed_server(start, eventually):
    server = start()
    server.searching()
    children = server.children()
    server.process.kill()
    assert eventually(lambda: all(map(ended, children)))
