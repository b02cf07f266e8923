"""What commands share. Their options come from the same declarations as the page's."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

import click

from searchscope.cli.console import showing_progress
from solver import InputError, speaking
from solver.family import all_problems, built_in_class, family_of, options_for, problem_class
from solver.formats.files import STORED
from solver.formats.store import Store
from solver.options import Option, no_such_option, spell
from solver.text.messages import msg
from solver.user_code.loading import load_problems

Action = Callable[[str, dict[str, str], bool], bool]
"""Given a problem, its options and whether to print JSON, does the work. True is success."""


@contextmanager
def _printing_to_stderr() -> Iterator[None]:
    """Sends what a user's code prints to stderr. Only `output` writes to the real stdout."""
    click.get_current_context().meta["stdout"] = sys.stdout
    with redirect_stdout(sys.stderr):
        yield


def output(result: str | bytes, nl: bool = True) -> None:
    click.echo(result, click.get_current_context().meta["stdout"], nl)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def as_flags(changes: Mapping[str, str]) -> str:
    """Changes to some options, as they are typed. A blank value removes its option."""
    without = msg("(without --{flag})")
    return " ".join(
        f"{_flag(name)} {value}" if value else str(without.using(flag=_flag(name)[2:]))
        for name, value in changes.items()
    )


@contextmanager
def refusing_bad_input(as_json: bool = False, arguments: Sequence[str] = ()) -> Iterator[None]:
    """`arguments` are the inputs that have no flag."""
    try:
        yield
    except InputError as error:
        if as_json:
            click.echo(json.dumps({"error": str(error), "option": error.option}))
        culprit = error.option.upper() if error.option in arguments else _flag(error.option)
        click.echo(f"searchscope: {culprit}: {error}", err=True)
        raise SystemExit(2) from None


def _speak(context: click.Context, _: object, language: str | None) -> None:
    if language:
        with refusing_bad_input():
            context.with_resource(speaking(language))


class Command(click.Command):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        language = click.Option(
            ["--lang"], is_eager=True, expose_value=False, callback=_speak, help="en or ja"
        )
        self.params = [*self.params, language]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            flags = [flag for parameter in self.params for flag in parameter.opts]
            raise click.UsageError(str(no_such_option(error.option_name, flags))) from None


def flag_for(option: Option) -> click.Option:
    default = "" if option.default is None else f" [default: {spell(option.default)}]"
    return click.Option([_flag(option.name)], help=f"{option.help} ({option.accepts()}){default}")


def _problem_command(kind: str, action: Action, extra: Sequence[Option]) -> click.Command:
    problem = problem_class(kind)

    def run(as_json: bool, data_dir: Path | None = None, **given: str | None) -> None:
        options = {name: text for name, text in given.items() if text is not None}
        progress = showing_progress(built_in_class(kind).preparation.on_console)
        with refusing_bad_input(as_json), progress, Store.at(data_dir).in_use():
            # In a form a blank means "not given". Here it is more likely an empty file or variable.
            if empty := [name for name, text in options.items() if not text.strip()]:
                raise InputError(empty[0], msg("The value is empty."))
            with _printing_to_stderr():
                raise SystemExit(0 if action(kind, options, as_json) else 1)

    parameters: list[click.Parameter] = [
        *map(flag_for, (*options_for(kind), *extra)),
        click.Option(["--json", "as_json"], is_flag=True, help="Print JSON."),
        *([DATA_DIR] if STORED in problem.options else []),
    ]
    return Command(kind, params=parameters, callback=run, help=problem.__doc__)


def _load(context: click.Context, _: object, files: Sequence[Path]) -> None:
    with refusing_bad_input(), _printing_to_stderr():
        context.meta.setdefault("kinds", []).extend(k for f in files for k in load_problems(f))
    context.meta.setdefault("problem_files", []).extend(files)


PROBLEM_FILE = click.Option(
    ["--problem"],
    type=Path,
    multiple=True,
    expose_value=False,
    is_eager=True,
    callback=_load,
    metavar="FILE.py",
    help="A Python file with problems of your own.",
)
LESSONS = click.Option(
    ["--lessons"],
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of your own lessons, in Markdown.",
)
DATA_DIR = click.Option(["--data-dir"], type=Path, help="The folder of stored uploads.")


class ForEachProblem(click.Group):
    """Makes its subcommands on demand, because --problem can add more problems."""

    def __init__(self, name: str, help: str | None) -> None:
        super().__init__(name, params=[PROBLEM_FILE], help=help)
        self._served: list[tuple[Callable[[str], bool], Action, Sequence[Option]]] = []

    def serve(self, suits: Callable[[str], bool], action: Action, *extra: Option) -> None:
        """Do this action, with some `extra` options, for each problem that it suits."""
        self._served.append((suits, action, extra))

    def _actions(self) -> dict[str, tuple[Action, Sequence[Option]]]:
        return {
            kind: (action, extra)
            for kind in all_problems()
            for suits, action, extra in self._served
            if suits(kind)
        }

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self._actions(), *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if served := self._actions().get(cmd_name):
            return _problem_command(cmd_name, *served)
        return super().get_command(ctx, cmd_name)


def for_each_problem(
    name: str, *extra: Option, family: str = ""
) -> Callable[[Action], click.Command]:
    """Make the command `name PROBLEM`, with some `extra` options, for one family or for all."""

    def make(action: Action) -> click.Command:
        command = ForEachProblem(name, action.__doc__)
        command.serve(lambda kind: family in ("", family_of(kind).name), action, *extra)
        return command

    return make
