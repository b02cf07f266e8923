from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_no_package_has_more_than_fourteen_loose_modules():
    modules = [*ROOT.glob("solver/**/*.py"), *ROOT.glob("searchscope/**/*.py")]
    [(folder, count)] = Counter(module.parent for module in modules).most_common(1)
    assert count <= 14, f"Split {folder} by subject."
