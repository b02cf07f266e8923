"""Makes sure that there is a Chromium: the system's, else Playwright's, else Debian's."""

import os
import shutil
import subprocess
import sys


def system_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def _succeeds(*command: str, seconds: int = 900) -> bool:
    try:
        return subprocess.run(command, timeout=seconds).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False


def _install_from_debian() -> bool:
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
    return _succeeds(*apt, "update", "-qq") and _succeeds(*apt, "install", "-yqq", "chromium")


if __name__ == "__main__" and not (
    system_chromium()
    or _succeeds(sys.executable, "-m", "playwright", "install", "chromium", seconds=240)
    or _install_from_debian()
):
    sys.exit("Could not install a browser. Put Chromium on the PATH and try again.")
