"""Does before the first visitor what a hall of them would otherwise each repeat, or wait for."""

from flask import Flask

from searchscope.runs import prepare_worker


def warm_up(app: Flask) -> None:
    services = app.extensions["searchscope"]
    for _ in range(app.config["SEARCH_PROCESSES"]):
        services.searchers.submit(prepare_worker, seconds=60)
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
