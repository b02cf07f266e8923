"""The command that saves a run as a file."""

import json
from pathlib import Path

import click

from searchscope.cli.base import for_each_problem, output
from searchscope.exports import formats
from solver import InputError
from solver.family import prepare, run_search
from solver.formats.store import current_store
from solver.options import Text
from solver.text.messages import msg

OUTPUT = Text("output", msg("Output"), msg("The file to write, in place of standard output."))


def _request(given: dict[str, str], target: Path | None) -> formats.ExportRequest:
    named = (
        name for name, f in formats.FORMATS.items() if target and f.suffix == target.suffix.lower()
    )
    wanted = formats.ExportRequest.read({formats.FORMAT.name: next(named, ""), **given})
    for option in (formats.FIRST, formats.LAST) if wanted.format == "svg" else (formats.STEP,):
        if option.name in given:
            why = msg("The svg format takes --step. The others take --first and --last.")
            raise InputError(option.name, why)
    if target and target.suffix.lower() == ".pdf":
        why = msg("For a PDF, export slides to an .html file and print that from a browser.")
        raise InputError(OUTPUT.name, why)
    return wanted


def _save(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        why = msg("“{path}” cannot be written: {reason}.", path=path, reason=error.strerror)
        raise InputError(OUTPUT.name, why) from None


@for_each_problem("export", *formats.EXPORT_OPTIONS, OUTPUT)
def export_command(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Save a step as SVG, or the run as a table, slides or a page that plays."""
    # Imported here, so that the other commands start without the scenes and templates.
    from searchscope.explorer.host import Host
    from searchscope.exports.writing import Export

    target = Path(OUTPUT.parse(options.pop(OUTPUT.name))) if OUTPUT.name in options else None
    given = {o.name: options.pop(o.name) for o in formats.EXPORT_OPTIONS if o.name in options}
    wanted = _request(given, target)
    run = run_search(prepare(kind, options))
    file = Export(run, wanted, Host(current_store()))
    if target:
        _save(target, file.data)
    steps = file.span.steps
    if as_json:
        result = {"output": str(target)} if target else {"text": file.data.decode()}
        output(json.dumps({"first": steps[0], "last": steps[-1], **result}))
        return True
    if not target:
        output(file.data, nl=False)
    statement = wanted.format != "svg" and file.span.statement
    saved = target and msg("Saved {path}.", path=target)
    for note in filter(None, [*run.problem.warnings, statement, saved]):
        click.echo(str(note), err=True)
    return True
