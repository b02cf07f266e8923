"""Problems that users wrote. Read `vetting` first: every search gets its problem from there."""
