"""Other solvers. Each `with_*` module runs in an environment that has only the peers' pins."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

from bench.timing import Timed

PINS = Path(__file__).parent
ROOT = PINS.parent.parent
ENVIRONMENTS = ROOT / "build" / "peers"


@cache
def _python(environment: str) -> Path:
    pins, folder = PINS / f"{environment}.txt", ENVIRONMENTS / environment
    python, installed = folder / "bin" / "python", folder / "installed.txt"
    if not installed.exists() or installed.read_text() != pins.read_text():
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        # The pins are complete. aima3 also asks for networkx 1.11 and Jupyter, and needs neither.
        install = ["-m", "pip", "install", "--quiet", "--no-deps", "-r"]
        subprocess.run([python, *install, pins], check=True)
        installed.write_text(pins.read_text())
    return python


def ask(peer: str, task: str, *arguments: object) -> Timed:
    """Have a peer do a task, and time it inside its own process."""
    python = _python(peer if (PINS / f"{peer}.txt").exists() else "common")
    reply = subprocess.check_output(
        [python, "-m", "bench.peers", peer, task], input=json.dumps(arguments), text=True, cwd=ROOT
    )
    return Timed(*json.loads(reply))
