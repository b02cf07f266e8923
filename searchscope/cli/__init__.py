"""The command line: the server, and every public `click.Command` in this package's modules."""

import io
import sys
from pathlib import Path
from typing import Any

import click

from searchscope.cli.base import DATA_DIR, LESSONS, PROBLEM_FILE, Command, refusing_bad_input
from solver.registry import modules_of

_SERVER_OPTIONS: list[click.Parameter] = [
    click.Option(["--host"], default="127.0.0.1", show_default=True),
    click.Option(
        ["--port"],
        type=click.IntRange(0, 65535),
        default=8000,
        show_default=True,
        help="0 picks a free one.",
    ),
    click.Option(["--share"], is_flag=True, help="Let anyone on the local network use it."),
    click.Option(["--no-browser"], is_flag=True, help="Do not open a browser."),
    LESSONS,
    DATA_DIR,
    PROBLEM_FILE,
]


class _Main(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # On Windows, output to a file or a pipe would be in a code page that has no → or Japanese.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **kwargs)


@click.group(cls=_Main, invoke_without_command=True, params=list(_SERVER_OPTIONS))
@click.version_option(package_name="searchscope")
@click.pass_context
def main(context: click.Context, /, **settings: Any) -> None:
    """Explore state-space search. With no command, starts the server."""
    if context.invoked_subcommand is None:
        context.invoke(serve, **settings)


for _module in modules_of(__name__):
    for _name, _value in vars(_module).items():
        if isinstance(_value, click.Command) and not _name.startswith("_"):
            main.add_command(_value)


@main.command(cls=Command, params=list(_SERVER_OPTIONS))
def serve(host: str, port: int, share: bool, no_browser: bool, **folders: Path | None) -> None:
    """Start the server."""
    # Imported here, so that the other commands start without Flask.
    from searchscope.app import create_app
    from searchscope.web.server.serve import run_server

    loaded = click.get_current_context().meta
    first_page = next(iter(loaded.get("kinds", [])), "")
    config = {name.upper(): folder for name, folder in folders.items() if folder}
    config["PROBLEM_FILES"] = loaded.get("problem_files", [])
    host = "0.0.0.0" if share and host == "127.0.0.1" else host
    with refusing_bad_input():
        run_server(create_app(config), host, port, not no_browser, first_page)
