"""The pages and requests that belong to one problem."""
