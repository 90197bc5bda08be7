"""`doorsight identify`, `doctor` and `trust-clock`: is this box working?"""

import platform
import shutil
import statistics
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from typing import Annotated, Literal

import numpy as np
import onnxruntime as ort
import typer

from app.api.schemas.door import Identification
from app.cli.options import File
from app.core.arrays import unit
from app.core.caller import SYSTEM_CALLER
from app.core.clock import now
from app.core.errors import Refusal
from app.core.settings import Settings, usable_cores
from app.door import identify as identifying
from app.door.challenges import Attempt
from app.events.event import EventType
from app.events.log import NewEvent
from app.inference.manifest import EmbedderManifest
from app.inference.probes import probes
from app.inference.providers import CPU, SUFFIX
from app.operations.row_counts import row_counts
from app.site import Site, open_site

NO_MATCH = 3  # exit status; 1 and 2 are errors
LOW_DISK = 200 * 2**20  # bytes

commands = typer.Typer()


@commands.command()
def identify(
    photo: File,
    liveness: Literal["off", "passive"] = "passive",
    as_json: Annotated[bool, typer.Option("--json", help="Print the API's answer.")] = False,
) -> None:
    """Say who is in PHOTO. It opens no door. The exit status is 0 for a match, and 3 for none."""
    attempt = Attempt.of(SYSTEM_CALLER, [photo.read_bytes()], liveness, None)
    with open_site(Settings()) as site:
        result = identifying.identify(site, attempt)
    facts = [result.person.name] if result.person else []
    facts += result.reasons
    if result.similarity is not None:
        facts.append(f"similarity {result.similarity:.3f}, threshold {result.threshold:.3f}")
    words = ": ".join(filter(None, (result.decision, ", ".join(facts))))
    typer.echo(Identification.of(result).model_dump_json(indent=1) if as_json else words)
    raise typer.Exit(0 if result.decision == "match" else NO_MATCH)


@commands.command()
def doctor() -> None:
    """Check the models and the database, and time them on this machine."""
    typer.echo(
        f"Doorsight {version('doorsight')}, Python {platform.python_version()}, ONNX Runtime"
        f" {ort.__version__}, {platform.machine()}, {usable_cores()} cores"
    )
    faults = []
    with open_site(Settings()) as site:
        parts = {"Models": _models, "Database": _database, "Gallery": _gallery, "Clock": _clock}
        for title, examine in parts.items():
            typer.echo(f"\n{title}")
            try:
                for finding in examine(site):
                    if isinstance(finding, Fault):
                        faults.append(finding)
                    else:
                        typer.echo(f"  {finding}")
            except Refusal as refusal:
                faults.append(Fault(refusal))
    typer.echo(
        "\n" + ("\n".join(f"PROBLEM: {each}" for each in dict.fromkeys(faults)) or "All is well.")
    )
    raise typer.Exit(bool(faults))


@commands.command("trust-clock")
def trust_clock() -> None:
    """Take the clock as right, even if the site has seen a later time."""
    with open_site(Settings()) as site:
        site.clock.trust()
        site.event_log.enqueue(NewEvent(EventType.CLOCK_TRUSTED, SYSTEM_CALLER))
    typer.echo(f"It is {now():%Y-%m-%d %H:%M} UTC. A running server follows within a minute.")


class Fault(str):
    """A finding that needs the operator."""


def _models(site: Site) -> Iterator[str]:
    for name, model in site.models.loaded.items():
        build, taken = model.build, _ms(partial(model.network, probes(model.manifest)[0]))
        times = {"float": build.float_ms, "int8": build.int8_ms}
        if provider := site.settings.provider:
            times[f"{provider} (agreement {build.provider_agreement})"] = build.provider_ms
        raced = ", ".join(f"{rival} {ms}" for rival, ms in times.items() if ms)
        race = f"; when tuned, {raced}" * (", " in raced)
        form = (
            build.precision if build.provider == CPU.name else build.provider.removesuffix(SUFFIX)
        )
        yield f"{name:16} {model.manifest.task:11} {form:5} {taken}{race}"
        if build.provider_error:
            yield Fault(
                f"{provider} could not run {name}, which is on the CPU: {build.provider_error}"
            )
    yield from (Fault(reason.detail) for reason in site.models.missing.values())


def _database(site: Site) -> Iterator[str]:
    file = site.db.file
    free = shutil.disk_usage(file or site.settings.data_dir).free
    kind = f"{file}: {file.stat().st_size / 1e6:.1f} MB" if file else "PostgreSQL"
    yield f"{kind}; this disk has {free / 1e9:.1f} GB free"
    with site.db.read() as session:
        yield row_counts(session)
    yield f"A durable write takes {_ms(site.db.touch)}"
    if damage := site.db.damage():
        yield Fault(f"The database is damaged ({damage}). Restore a backup.")
    if free < LOW_DISK:
        yield Fault("The disk is nearly full.")


def _gallery(site: Site) -> Iterator[str]:
    vector = unit(np.ones(site.models.manifests_of(EmbedderManifest)[0].dimension))
    with site.db.read() as session:
        threshold = site.gallery.threshold(session)
        taken = _ms(lambda: site.gallery.search(session, vector))
    yield f"Threshold {threshold.value:.3f} for {threshold.faces} faces; a search takes {taken}"


def _clock(site: Site) -> Iterator[str]:
    time = site.clock.read()
    yield f"{now():%Y-%m-%d %H:%M} UTC"
    if time.remark:
        yield Fault(time.remark) if time.status == "behind" else time.remark


def _ms(job: Callable[[], object]) -> str:
    return f"{1000 * statistics.median(timeit.repeat(job, number=1, repeat=9)):.1f} ms"
