"""What the teaching pages of every family share."""
