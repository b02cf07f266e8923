"""The built-in web server, waitress, set up for a lecture hall."""
