"""Runs the app in a published site's web worker, under Pyodide. See static/site/worker/.

The module `outside` is that worker's JavaScript. A server never imports this package.
"""
