"""Finds or builds the kit that a site is written from."""

import subprocess
import sys

from searchscope.assets import ROOT
from searchscope.packing.kit import IN_A_WHEEL, KIT, Kit, read_kit
from solver import InputError
from solver.text.messages import msg


def load_kit() -> Kit:
    """A wheel comes with its kit. A checkout builds one, or brings it up to date."""
    if IN_A_WHEEL.is_dir():
        return read_kit(IN_A_WHEEL)
    if subprocess.run([sys.executable, "-m", "tools.kit"], cwd=ROOT).returncode:
        raise InputError("folder", msg("Nothing was published."))
    return read_kit(KIT)
