"""Slow work in a helper: a second worker with its own Python, which stands in for a process."""

import asyncio
import pickle
from collections.abc import Callable
from typing import Any

import outside
from pyodide.ffi import JsException, to_js

from searchscope.browser.parts import NOT_DOWNLOADED
from searchscope.browser.waiting import patiently
from searchscope.runtime.errors import ENDED_EARLY, TIMED_OUT, Unavailable
from solver.progress import watching


class Errand:
    """Work for a helper. The helper is ended if the work is cancelled or takes too long."""

    def __init__(self, work: Callable[[], Any]) -> None:
        self.pickled, self._running = pickle.dumps(work), None

    @property
    def progress(self) -> int:
        return self._running.progress if self._running else 0

    async def run(self, seconds: float) -> Any:
        self._running = running = outside.runInHelper(to_js(self.pickled))
        try:
            # The promise may still settle after a cancel, so its own future is left uncancelled.
            answer = await asyncio.wait_for(asyncio.shield(running.answer), seconds)
        except JsException as error:
            lost = error.name == "DownloadError"
            raise Unavailable(NOT_DOWNLOADED if lost else ENDED_EARLY) from None
        except TimeoutError:
            raise Unavailable(TIMED_OUT) from None
        finally:
            running.cancel()
        value, raised = pickle.loads(answer.to_bytes())
        if raised:
            raise raised
        return value


async def do_errand(pickled: Any) -> Any:
    """Runs in the helper. Gives the pickled result and error, of which one is None."""
    data = pickled.to_bytes()
    try:
        with watching(outside.reportProgress):
            answer = pickle.dumps((await patiently(lambda: pickle.loads(data)()), None))
    except MemoryError:
        raise  # This ends the helper, which is the only way to get its memory back.
    except Exception as error:
        answer = pickle.dumps((None, error))
    return to_js(answer)
