"""What the worksheets of every family share: numbered versions, and the marking of a class."""
