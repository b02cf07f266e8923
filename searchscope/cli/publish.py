"""The command that writes a site for any file host."""

from pathlib import Path

import click

from searchscope.cli.base import DATA_DIR, LESSONS, PROBLEM_FILE, Command, refusing_bad_input
from solver.formats.store import Store
from solver.text.messages import counted, msg

_FOLDER = click.Argument(["folder"], type=click.Path(file_okay=False, path_type=Path))


@click.command(cls=Command, params=[_FOLDER, LESSONS, PROBLEM_FILE, DATA_DIR])
def publish(folder: Path, lessons: Path | None, data_dir: Path | None) -> None:
    """Write a site that runs in each visitor's browser, for any host of plain files."""
    # Imported here, so that the other commands start without Flask.
    from searchscope.publishing.course import Course
    from searchscope.publishing.folder import write_site
    from searchscope.publishing.kit import load_kit
    from searchscope.publishing.site import lesson_mistakes, site_files

    if data_dir and not data_dir.is_dir():
        why = msg("There is no folder “{path}”.", path=data_dir)
        raise click.BadParameter(str(why), param=DATA_DIR)
    problems = click.get_current_context().meta.get("problem_files", [])
    course = Course(lessons, problems, Store.at(data_dir).folder)
    with refusing_bad_input(arguments=["folder"]):
        kit = load_kit()
        warnings = [*course.check_problems(kit.packages), *lesson_mistakes(course)]
        write_site(folder, files := site_files(kit, course))
    size = sum(map(len, files.values())) / 10**6
    click.echo(msg("Published {megabytes:.0f} MB to {path}.", megabytes=size, path=folder))
    if uploads := sum(not path.name.startswith("layout") for path in course.stored_files()):
        told = counted(
            "It has {n:,} stored upload from {path}, which anyone who opens the site can read.",
            "It has {n:,} stored uploads from {path}, which anyone who opens the site can read.",
            uploads,
        )
        click.echo(told.using(path=course.uploads))
    click.echo(
        msg("Copy the folder to a web host. To try it first, run “python -m http.server” in it.")
    )
    for warning in warnings:
        click.echo(msg("Warning: {text}", text=warning), err=True)
