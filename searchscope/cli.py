"""The command line. Its options come from the same declarations as the page's."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from searchscope.console import describe_audit, describe_map, describe_run, showing_preparation
from searchscope.crossings import crossings
from solver.audit import audit_heuristic
from solver.errors import InputError
from solver.loading import load_problems
from solver.messages import msg
from solver.options import Option, nearest, spell
from solver.problems import PROBLEMS
from solver.run import Run, solve
from solver.search import SEARCH_OPTIONS, prepare
from solver.sources import STORED
from solver.space_map import map_space
from solver.store import Store

Action = Callable[[str, dict[str, str], bool], bool]
"""Given a problem, its options and whether to print JSON, does the work. True is success."""


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@contextmanager
def _refusing_bad_input(as_json: bool = False) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if as_json:
            click.echo(json.dumps({"error": str(error), "option": error.option}))
        click.echo(f"searchscope: {_flag(error.option)}: {error}", err=True)
        raise SystemExit(2) from None


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            flags = [flag for parameter in self.params for flag in parameter.opts]
            why = msg(
                "There is no option “{name}”. Did you mean {nearest}?", name=error.option_name
            )
            raise click.UsageError(
                str(why.using(nearest=nearest(error.option_name, flags)))
            ) from None


def _parameter(option: Option) -> click.Option:
    default = "" if option.default is None else f" [default: {spell(option.default)}]"
    return click.Option([_flag(option.name)], help=f"{option.help} ({option.accepts()}){default}")


def _problem_command(kind: str, action: Action, extra: Sequence[Option]) -> click.Command:
    def run(as_json: bool, data_dir: Path | None = None, **given: str | None) -> None:
        options = {name: text for name, text in given.items() if text is not None}
        with _refusing_bad_input(as_json), showing_preparation(), Store.at(data_dir).in_use():
            # In a form a blank means "not given". Here it is more likely an empty file or variable.
            for name in (name for name, text in options.items() if not text.strip()):
                raise InputError(name, msg("The value is empty."))
            raise SystemExit(0 if action(kind, options, as_json) else 1)

    parameters: list[click.Parameter] = [
        *map(_parameter, (*PROBLEMS[kind].options, *SEARCH_OPTIONS, *extra)),
        click.Option(["--json", "as_json"], is_flag=True, help="Print JSON."),
        *([_DATA_DIR] if STORED in PROBLEMS[kind].options else []),
    ]
    return _Command(kind, params=parameters, callback=run, help=PROBLEMS[kind].__doc__)


def _load(context: click.Context, _: object, files: Sequence[Path]) -> None:
    with _refusing_bad_input():
        context.meta.setdefault("kinds", []).extend(k for f in files for k in load_problems(f))


_PROBLEM_FILE = click.Option(
    ["--problem"],
    type=Path,
    multiple=True,
    expose_value=False,
    is_eager=True,
    callback=_load,
    metavar="FILE.py",
    help="A Python file with problems of your own.",
)
_DATA_DIR = click.Option(["--data-dir"], type=Path, help="The folder of stored uploads.")


class _ForEachProblem(click.Group):
    """Its commands are made when they are asked for, since --problem can add to them."""

    def __init__(self, name: str, action: Action, extra: Sequence[Option]) -> None:
        super().__init__(name, params=[_PROBLEM_FILE], help=action.__doc__)
        self._action, self._extra = action, extra

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(PROBLEMS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        known = cmd_name in PROBLEMS
        return _problem_command(cmd_name, self._action, self._extra) if known else None


def _for_each_problem(name: str, *extra: Option) -> Callable[[Action], Action]:
    def register(action: Action) -> Action:
        main.add_command(_ForEachProblem(name, action, extra))
        return action

    return register


_SERVER_OPTIONS: list[click.Parameter] = [
    click.Option(["--host"], default="127.0.0.1", show_default=True),
    click.Option(
        ["--port"],
        type=click.IntRange(0, 65535),
        default=8000,
        show_default=True,
        help="0 picks a free one.",
    ),
    click.Option(["--no-browser"], is_flag=True, help="Do not open a browser."),
    _DATA_DIR,
    _PROBLEM_FILE,
]


@click.group(invoke_without_command=True, params=list(_SERVER_OPTIONS))
@click.version_option(package_name="searchscope")
@click.pass_context
def main(context: click.Context, /, **settings: Any) -> None:
    """Explore state-space search. With no command, starts the server."""
    if context.invoked_subcommand is None:
        context.invoke(serve, **settings)


main.add_command(crossings)


@main.command(cls=_Command, params=list(_SERVER_OPTIONS))
def serve(host: str, port: int, no_browser: bool, data_dir: Path | None) -> None:
    """Start the server."""
    # Imported here, so that the other commands start without Flask.
    from searchscope import app, server

    first_page = next(iter(click.get_current_context().meta.get("kinds", [])), "")
    config = {"DATA_DIR": data_dir} if data_dir else {}
    with _refusing_bad_input():
        server.serve(app.create_app(config), host, port, not no_browser, first_page)


def _found(run: Run) -> bool:
    return run.verdict.outcome == "found"


@_for_each_problem("solve")
def _solve(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Search, and print the steps, the solution and the verdict."""
    run = solve(kind, **options)
    click.echo(json.dumps(run.result()) if as_json else describe_run(run))
    return _found(run)


@_for_each_problem("steps")
def _steps(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Search, and print each step as a line of JSON."""
    run = solve(kind, **options)
    for step in run.steps():
        print(json.dumps(step))
    return _found(run)


@_for_each_problem("audit")
def _audit(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Check the heuristic against the true remaining cost at every state."""
    problem = prepare(kind, options).problem
    audit = audit_heuristic(problem)
    result = audit.result(problem)
    click.echo(json.dumps(result) if as_json else describe_audit(result))
    return audit.soundness is not None


@_for_each_problem("map")
def _map(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Walk the whole space, and count its states at each depth."""
    problem = prepare(kind, options).problem
    result = map_space(problem).result(problem)
    click.echo(json.dumps(result) if as_json else describe_map(result))
    return True
