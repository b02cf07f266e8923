"""Runs in a web worker, under Pyodide: a site's app, and the runner. See static/site/worker/.

The module `outside` is that worker's JavaScript. A server never imports this package.
"""
