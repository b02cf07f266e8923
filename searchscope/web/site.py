"""What the app knows of a published site that it is running in. The setting SITE holds it."""

from collections.abc import Collection
from typing import NamedTuple

SCRIPT_ROOT = "#"
"""With this as the app's root, every address that it writes is a link to the site's own page."""


class Site(NamedTuple):
    address: str
    uploads: Collection[str] = ()
    """The names of the stored files that were published with it."""
    version: str = ""
    """That of its assets. Its own Python lacks the editor's script, and cannot work this out."""
