"""Every `click.Command` that a module here names in `COMMANDS` is a subcommand."""
