"""Load a specimen library from a folder. Each image is a transaction, so it can be resumed."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal

from sqlmodel import Session, col, delete, select

from app.db.tables import Sample, Specimen, Template
from app.documents.folder import Entry
from app.documents.labelme import Region, read_regions
from app.errors import Invalid, Refusal, Unavailable
from app.photos import MAX_BYTES, Photo
from app.services.site import Site
from app.services.specimens import digest_of, make_specimen
from app.services.templates import add_template, changing_library, find_template, samples_of


@dataclass
class Outcome:
    result: Literal["added", "replaced", "unchanged", "skipped"] = "skipped"
    skipped: dict[Path, str] = field(default_factory=dict)


def import_entries(site: Site, entries: Sequence[Entry]) -> Iterator[Outcome]:
    """One outcome for each entry, in order."""
    _ = site.models.detector, site.models.document  # Better one error than one for each file.
    with ThreadPoolExecutor(site.settings.workers) as workers:
        yield from workers.map(partial(_import, site), entries)


def _import(site: Site, entry: Entry) -> Outcome:
    outcome = Outcome()
    try:
        image, labelme = _read(entry.image), b""
        photo = Photo(image)
        regions: list[Region] = []
        if entry.regions:
            try:
                labelme = _read(entry.regions)
                regions = read_regions(labelme, photo.width, photo.height)
            except Invalid as refusal:
                outcome.skipped[entry.regions] = refusal.detail
        digest = digest_of(image, labelme)
        with site.db.read() as session:
            if _holds(session, find_template(session, entry.template), entry, digest):
                outcome.result = "unchanged"
                return outcome
        specimen = make_specimen(site, photo, entry.slot.side, entry.slot.light, regions, digest)
        outcome.result = "replaced" if _store(site, entry, specimen) else "added"
    except Unavailable:
        raise
    except Refusal as refusal:
        outcome.skipped[entry.image] = refusal.detail
    return outcome


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Invalid("unreadable_file", f"The file cannot be read: {error.strerror}.") from error


def _holds(session: Session, template: Template | None, entry: Entry, digest: str) -> bool:
    """Whether the template has this very image: in this slot, or in any if the slot is free."""
    if template is None:
        return False
    kind = Specimen.side == entry.slot.side, Specimen.light == entry.slot.light
    query = select(Sample.label, Specimen.digest).join(Specimen).where(*kind)
    stored = dict(session.exec(query.where(Sample.template_number == template.number)).all())
    return (
        stored[entry.slot.sample] == digest
        if entry.slot.sample in stored
        else digest in stored.values()
    )


def _store(site: Site, entry: Entry, specimen: Specimen) -> bool:
    """Returns whether it replaced another."""
    with changing_library(site) as session:
        template = find_template(session, entry.template) or add_template(session, entry.template)
        samples = {sample.label: sample for sample in samples_of(session, template)}
        label = entry.slot.sample
        session.add(
            sample := samples.get(label) or Sample(template_number=template.number, label=label)
        )
        session.flush()
        specimen.sample_number = sample.number
        former = delete(Specimen).where(
            col(Specimen.sample_number) == sample.number,
            col(Specimen.side) == specimen.side,
            col(Specimen.light) == specimen.light,
        )
        replaced = session.exec(former).rowcount
        session.add(specimen)
    return bool(replaced)
