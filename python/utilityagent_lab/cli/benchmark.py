"""`utilityagent benchmark`."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from utilityagent.util.errors import BadInput
from utilityagent_lab.benchmark.settings import parse_seeds, users_own
from utilityagent_lab.benchmark.suite import VERSION, load_parts
from utilityagent_lab.cli.options import AsJson, Config, Overrides
from utilityagent_lab.display import note


def benchmark(
    out: Annotated[Path, typer.Option(help="The folder for the results. Give the same one again to carry on.")],
    quick: Annotated[bool, typer.Option("--quick", help="The short form, for a first look or a slow model.")] = False,
    seeds: Annotated[
        str | None, typer.Option(metavar="LIST", help="Your own in place of the public ones, like 7,12 or 100-105.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what it will cost, and stop.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask before spending. Only a terminal is asked.")] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Runs at once. By default one for each core, or 1 with a model.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster instead.")] = None,
    as_json: AsJson = False,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Run the frozen suite on a model or a scripted agent.planner, and print its row for the table."""
    from utilityagent_lab.benchmark import cost, run, table  # SciPy's statistics take a second to load.

    if jobs and scheduler:
        raise BadInput("Give --jobs or --scheduler, not both.")
    form, own_seeds = "quick" if quick else "full", None if seeds is None else parse_seeds(seeds)
    parts = load_parts(form, users_own(config, overrides or [], form, note), own_seeds)
    run.require_the_same_suite(form, parts, out)
    expected = cost.expected_cost(parts, out)
    note(f"Suite {VERSION}, {form} form. " + "\n".join(cost.describe_cost(expected, parts, out)))
    if dry_run:
        if as_json:
            print(json.dumps(asdict(expected)))
        return
    if expected.calls and not yes and sys.stdin.isatty() and sys.stderr.isatty():
        typer.confirm("Go on?", default=True, abort=True, err=True)
    row = run.run_suite(form, parts, out, jobs, scheduler)
    if as_json:
        print(json.dumps(asdict(row)))
    else:
        print(table.table([row]) + (f"\n\n{table.breakdown(row)}" if row.model else ""))
    note(f"The row is in {out / run.ROW}. Next: utilityagent report {out} --out {out / 'report.html'}")
