"""Each module here has a blueprint, `routes`, and may have a menu entry, `TOOL`."""
