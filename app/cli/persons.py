"""`doorsight persons`."""

import csv
from contextlib import nullcontext
from dataclasses import astuple
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from app.cli.options import checked_as
from app.core.caller import SYSTEM_CALLER
from app.core.errors import Invalid
from app.core.settings import Settings
from app.core.text import Text, as_cell
from app.people.erase import erase_crops, erase_learned_faces
from app.people.groups import group_names
from app.people.importing.columns import chosen_columns
from app.people.importing.compreface import NOT_FETCHED, CompreFace, import_subjects
from app.people.importing.dates import DateOrder
from app.people.importing.folder import read_folder
from app.people.importing.importer import ImportOptions, PersonImporter
from app.people.importing.photo_files import PhotoFiles
from app.people.importing.report import RecordResult, count_results
from app.people.importing.roster import ImportProblem, Roster
from app.people.importing.sheet import Encoding, SheetOptions, read_sheet
from app.people.importing.sync import find_missing
from app.people.importing.table import MAX_BYTES
from app.site import Site, open_site

SHEET = "For a spreadsheet"

commands = typer.Typer(name="persons", no_args_is_help=True, description="Manage enrolled people.")


@commands.command("import")
def import_persons(
    context: typer.Context,
    source: Annotated[
        str,
        typer.Argument(
            help="A folder of photos, an .xlsx or CSV file, or the URL of a CompreFace."
        ),
    ],
    group: Annotated[
        list[str] | None,
        typer.Option(parser=checked_as(Text), metavar="NAME", help="Put everyone in it."),
    ] = None,
    dry_run: Annotated[bool, typer.Option(help="Report what would happen.")] = False,
    report: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Also write the refusals to this CSV file.")
    ] = None,
    force: Annotated[bool, typer.Option(help="Skip the quality and duplicate checks.")] = False,
    reinstate: Annotated[
        bool, typer.Option(help="Let the source bring back the suspended, expired and erased.")
    ] = False,
    sync: Annotated[bool, typer.Option(help="Suspend the staff who are not in it.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Let --sync suspend many.")] = False,
    photos: Annotated[
        Path | None,
        typer.Option(
            exists=True, file_okay=False, help="By default, its own folder.", rich_help_panel=SHEET
        ),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=HEADING", help="Read FIELD there.", rich_help_panel=SHEET),
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="HEADING", help="Store it as metadata.", rich_help_panel=SHEET),
    ] = None,
    dates: Annotated[
        DateOrder | None, typer.Option(help="Day or month first.", rich_help_panel=SHEET)
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(
            parser=checked_as(Encoding),
            metavar="NAME",
            help="Such as cp1251.",
            rich_help_panel=SHEET,
        ),
    ] = None,
    worksheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="If it has several.", rich_help_panel=SHEET)
    ] = None,
    api_key: Annotated[
        str | None,
        typer.Option(
            envvar="COMPREFACE_API_KEY",
            help="Of its recognition service.",
            rich_help_panel="For CompreFace",
        ),
    ] = None,
) -> None:
    """Enrol many people. It is safe to repeat, and to run beside the server."""
    path, is_url = Path(source), source.lower().startswith(("http://", "https://"))
    if not (is_url or path.exists()):
        raise typer.BadParameter(
            f"{source!r} does not exist. A URL starts with http://.", param_hint="SOURCE"
        )
    if is_url:
        given = {name for name, value in context.params.items() if value}
        if idle := sorted(given - {"source", "api_key", "dry_run", "report", "reinstate"}):
            raise typer.BadParameter("It does not apply to CompreFace.", param_hint=f"--{idle[0]}")
        api_key = api_key or typer.prompt("The recognition service's API key", hide_input=True)
    elif report and report.exists() and report.samefile(path):
        raise typer.BadParameter("It would overwrite the spreadsheet.", param_hint="--report")
    with (
        report.open("w", encoding="utf-8-sig", errors="replace", newline="")
        if report
        else nullcontext() as file,
        open_site(Settings()) as site,
    ):

        def roster() -> Roster:
            if path.is_dir():
                return read_folder(path)
            files, zone = PhotoFiles.in_folder(photos or path.parent), site.settings.time_zone
            headings = chosen_columns(column or []), keep or []
            how = SheetOptions(
                files, zone, encoding, dates, *headings, group_names(site.db), worksheet
            )
            with path.open("rb") as sheet:
                return read_sheet(sheet.read(MAX_BYTES + 1), how)

        options = ImportOptions(group or [], force, dry_run, reinstate)
        problems: list[ImportProblem] = []
        if is_url:
            outcomes = _from_compreface(site, source, api_key or "", options)
        else:
            outcomes, problems = _from_roster(site, roster(), options, sync, yes)
        problems += [each for outcome in outcomes for each in outcome.problems]
        if file:
            rows = ([as_cell(str(cell or "")) for cell in astuple(each)] for each in problems)
            csv.writer(file).writerows([list(ImportProblem.__annotations__), *rows])
    _summarise(outcomes, problems, dry_run)


def _from_roster(
    site: Site, roster: Roster, options: ImportOptions, sync: bool, yes: bool
) -> tuple[list[RecordResult], list[ImportProblem]]:
    for remark in roster.remarks:
        typer.echo(remark)
    missing = find_missing(site, roster) if sync else None
    if missing and missing.is_many and not (options.dry_run or yes):
        typer.confirm(f"{missing} Go on? (--yes says so beforehand)", abort=True)
    running = PersonImporter(site, SYSTEM_CALLER, options).run(roster, missing)
    total = len(roster.entries + roster.refused) + len(missing.people if missing else [])
    return list(tqdm(running, "Importing", total, unit="person")), roster.problems


def _from_compreface(site: Site, url: str, key: str, options: ImportOptions) -> list[RecordResult]:
    source = CompreFace.at(url, key)
    with source.client:
        records = source.records()
        running = import_subjects(site, source, records, options.dry_run, options.reinstate)
        return list(tqdm(running, "Importing", len(records), unit="subject"))


def _summarise(outcomes: list[RecordResult], problems: list[ImportProblem], dry_run: bool) -> None:
    for each in problems:
        photo = f" {str(each.photo)!r}" if each.photo else ""
        typer.echo(f"{each.place!r} {each.name!r}{photo}: {each.code}. {each.detail}")
    for outcome in outcomes:
        words = ["added"] * (outcome.result == "added") + list(map(str, outcome.changes))
        if words:
            typer.echo(
                f"{outcome.entry.place!r} {outcome.entry.facts['name']!r}: {'; '.join(words)}."
            )
    if bare := [repr(each.entry.facts["name"]) for each in outcomes if each.needs_photo]:
        typer.echo(f"These need a photo, or an invitation: {', '.join(bare)}.")
    results = count_results(outcomes)
    counts = ", ".join(f"{n} {name}" for name, n in results.items() if n or name != "suspended")
    typer.echo(f"{'Dry run, so nothing changed. ' * dry_run}People: {counts}.")
    if keeping := dict.fromkeys(name for each in outcomes for name in each.keeping_access):
        names = ", ".join(map(repr, keeping))
        raise Invalid(
            "keeps_access", f"These still have access, as their rows were refused: {names}."
        )
    if any(each.code == NOT_FETCHED for each in problems):
        raise Invalid(NOT_FETCHED, "Some images could not be fetched. Run it again to retry them.")
    if len(outcomes) == results["refused"]:
        raise Invalid("nobody_imported", "Nobody could be imported.")


@commands.command("erase-crops")
def erase_all_crops(
    yes: Annotated[
        bool, typer.Option("--yes", prompt="The embedder can then not be changed. Go on?")
    ],
) -> None:
    """Erase the face crops that DOORSIGHT_KEEP_CROPS has kept. Everyone stays enrolled."""
    if yes:
        with open_site(Settings()) as site:
            typer.echo(f"Erased {erase_crops(site)} crops.")


@commands.command("erase-learned")
def erase_all_learned_faces() -> None:
    """Erase the faces that were learned at the door. Enrolled photos stay."""
    with open_site(Settings()) as site:
        typer.echo(f"Erased {erase_learned_faces(site)} learned faces.")
