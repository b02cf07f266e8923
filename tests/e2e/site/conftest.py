import shutil

import pytest

from tests.e2e.on_a_site import point_at
from tools.own_site import hosting


@pytest.fixture
def own_copy(site, page, tmp_path):
    """A copy of the site on a host of its own, which a test may damage, change or stop."""
    with hosting(tmp_path / "host") as host:
        shutil.copytree(site.site_folder, host.site_folder)
        point_at(page, host.address)
        yield host
