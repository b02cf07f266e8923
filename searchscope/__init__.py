"""The explorer: a web server and a command line around `solver`."""
