"""The command `goldfetchers run`: simulate a company and write its report."""

from pathlib import Path

import click

from webapp.cli.company import load_config, rule_options
from webapp.cli.files import write_output
from webapp.formats.bad_input import BadInput, refusing
from webapp.simulations.gold import story
from webapp.simulations.gold.reports import FORMATS
from webapp.simulations.gold.saved import managers_run

_FORMAT_BY_EXTENSION = {".json": "json", ".xlsx": "xlsx", ".html": "html"}


@click.command("run")
@click.argument("config_file", metavar="CONFIG")
@click.argument("output", default="-")
@click.option(
    "--format",
    "report_format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="Default: by OUTPUT's extension if that is .json, .xlsx or .html, else csv.",
)
@rule_options
def command(config_file: str, output: str, report_format: str | None, **rules: str | None) -> None:
    """Simulate CONFIG and write the report to OUTPUT, or to standard output."""
    config = load_config(config_file, "", **rules)
    report_format = report_format or _FORMAT_BY_EXTENSION.get(Path(output).suffix.lower(), "csv")
    with refusing("The report" if output == "-" else output):
        if "-" not in (config_file, output) and Path(output).exists() and Path(output).samefile(config_file):
            raise BadInput("OUTPUT is the config file itself; the report would overwrite it.")
        write_output(
            FORMATS[report_format].write(managers_run(config), config.title or story.company_size(config)), output
        )
