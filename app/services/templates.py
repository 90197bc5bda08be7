"""Add, find and delete document templates and their samples."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from sqlalchemy import ColumnElement
from sqlmodel import Session, SQLModel, and_, col, delete, func, or_, select

from app.access.caller import Caller
from app.db.lookup import by_id
from app.db.pages import Page, page_of
from app.db.tables import Country, Sample, Specimen, State, Template
from app.documents.folder import COUNTRY, Light, Side, TemplateName
from app.documents.labelme import read_regions
from app.errors import Conflict, Invalid, NotFound
from app.journal.entries import EventType
from app.journal.journal import Note
from app.photos import Photo
from app.services import census
from app.services.site import Site
from app.services.specimens import digest_of, make_specimen
from app.services.subject import about
from app.text import fold

Uploads = Mapping[tuple[Side, Light], tuple[bytes | None, bytes | None]]  # image, LabelMe file


@dataclass(frozen=True)
class Listed:
    template: Template
    country: Country
    samples: list[tuple[Sample, list[tuple[str, str]]]]  # each with the sides and lights it has

    @property
    def two_sided(self) -> bool:
        slots = [tuple(slot) for _, own in self.samples for slot in own]
        return ("front", "white") in slots and ("back", "white") in slots


def create_template(
    site: Site, caller: Caller, name: TemplateName, title: str | None, uploads: Uploads
) -> Listed:
    specimens = _specimens(site, uploads)
    with changing_library(site) as session:
        if existing := find_template(session, name):
            raise Conflict(
                "template_exists", "Add a sample to it instead.", template_id=existing.id
            )
        template = add_template(session, name, title)
        site.journal.record(session, Note(EventType.TEMPLATE_CREATED, caller, target=template.id))
        return _with_sample(session, template, specimens)


def add_sample(site: Site, caller: Caller, template_id: str, uploads: Uploads) -> Listed:
    specimens = _specimens(site, uploads)
    with changing_library(site) as session:
        site.journal.record(session, Note(EventType.TEMPLATE_UPDATED, caller, target=template_id))
        return _with_sample(session, by_id(session, Template, template_id), specimens)


def list_templates(
    site: Site,
    country: str | None,
    region: str | None,
    text: str | None,
    cursor: str | None,
    limit: int,
) -> Page[Listed]:
    query = select(Template)
    if country:
        query = query.join(Country).where(is_country(country))
    if region:
        query = query.where(col(Template.folded).startswith(f"{fold(region)}\n", autoescape=True))
    if text:
        query = query.where(col(Template.folded).contains(fold(text), autoescape=True))
    with site.db.read() as session:
        page = page_of(session, Template, query, cursor, limit)
        return Page([listed(session, template) for template in page.items], page.next_cursor)


def get_template(site: Site, template_id: str) -> Listed:
    with site.db.read() as session:
        return listed(session, by_id(session, Template, template_id))


def get_image(site: Site, template_id: str, sample_id: str, side: Side, light: Light) -> bytes:
    with site.db.read() as session:
        sample = _sample_by_id(session, template_id, sample_id)
        slot = (
            Specimen.sample_number == sample.number,
            Specimen.side == side,
            Specimen.light == light,
        )
        image = session.exec(select(Specimen.image).where(*slot)).first()
    if image is None:
        raise NotFound("image_not_found", "The sample has no image of this side in this light.")
    return image


def delete_template(site: Site, caller: Caller, template_id: str) -> None:
    with changing_library(site) as session:
        session.delete(by_id(session, Template, template_id))
        site.journal.record(session, Note(EventType.TEMPLATE_DELETED, caller, target=template_id))
        session.exec(
            delete(Country).where(col(Country.number).not_in(select(Template.country_number)))
        )


def delete_sample(site: Site, caller: Caller, template_id: str, sample_id: str) -> None:
    with changing_library(site) as session:
        session.delete(_sample_by_id(session, template_id, sample_id))
        site.journal.record(session, Note(EventType.TEMPLATE_UPDATED, caller, target=template_id))


def list_countries(site: Site, cursor: str | None, limit: int) -> Page[Country]:
    with site.db.read() as session:
        return page_of(session, Country, select(Country), cursor, limit)


def count_library(site: Site) -> dict[str, int]:
    tables: dict[str, type[SQLModel]] = {
        "countries": Country,
        "templates": Template,
        "samples": Sample,
    }
    by_kind = select(Specimen.side, Specimen.light, func.count()).group_by(
        Specimen.side, Specimen.light
    )
    with site.db.read() as session:
        rows = {name: census.count(session, table) for name, table in tables.items()}
        return rows | {f"{side}_{light}": images for side, light, images in session.exec(by_kind)}


@contextmanager
def changing_library(site: Site) -> Iterator[Session]:
    with site.db.write() as session:
        yield session
        session.get_one(State, 1).library_revision += 1


def is_country(text: str) -> ColumnElement[bool]:
    """By its name, its code, or both as in its folder's name."""
    if both := COUNTRY.fullmatch(text):
        return and_(Country.folded_name == fold(both[1]), Country.code == both[2])
    return or_(Country.folded_name == fold(text), Country.code == text)


def find_template(session: Session, name: TemplateName) -> Template | None:
    path = col(Template.folded).startswith(
        f"{fold(name.region)}\n{fold(name.code)}\n", autoescape=True
    )
    return session.exec(select(Template).join(Country).where(_names_country(name), path)).first()


def add_template(session: Session, name: TemplateName, title: str | None = None) -> Template:
    country = session.exec(select(Country).where(_names_country(name))).first()
    country = country or Country(name=name.country, code=None, folded_name=fold(name.country))
    country.code = country.code or name.country_code
    session.add(country)
    session.flush()
    title = title or name.code
    template = Template(
        country_number=country.number,
        region=name.region,
        code=name.code,
        name=title,
        folded="\n".join(map(fold, (name.region, name.code, title))),
    )
    session.add(template)
    session.flush()
    return template


def samples_of(session: Session, template: Template) -> Sequence[Sample]:
    query = select(Sample).where(Sample.template_number == template.number)
    return session.exec(query.order_by(col(Sample.number))).all()


def listed(session: Session, template: Template) -> Listed:
    slots = select(Specimen.side, Specimen.light)
    samples = [
        (sample, list(session.exec(slots.where(Specimen.sample_number == sample.number))))
        for sample in samples_of(session, template)
    ]
    return Listed(template, session.get_one(Country, template.country_number), samples)


def _names_country(name: TemplateName) -> ColumnElement[bool]:
    same_name = col(Country.folded_name) == fold(name.country)
    same_code = or_(Country.code == name.country_code, col(Country.code).is_(None))
    return and_(same_name, same_code) if name.country_code else same_name


def _specimens(site: Site, uploads: Uploads) -> list[Specimen]:
    specimens = []
    for (side, light), (image, labelme) in uploads.items():
        if image is not None:
            with about(side if light == "white" else f"{side}_uv"):
                photo = Photo(image)
                regions = read_regions(labelme, photo.width, photo.height) if labelme else []
                specimens.append(make_specimen(site, photo, side, light, regions, digest_of(image)))
    if not any(specimen.light == "white" for specimen in specimens):
        raise Invalid("invalid_request", "Send `front`, `back` or both.")
    return specimens


def _with_sample(session: Session, template: Template, specimens: list[Specimen]) -> Listed:
    taken = {sample.label for sample in samples_of(session, template)}
    # Not a bare number, which a later import would take for its own and replace.
    label = next(label for n in count(1) if (label := f"upload {n}") not in taken)
    session.add(sample := Sample(template_number=template.number, label=label))
    session.flush()
    for specimen in specimens:
        specimen.sample_number = sample.number
    session.add_all(specimens)
    return listed(session, template)


def _sample_by_id(session: Session, template_id: str, sample_id: str) -> Sample:
    for sample in samples_of(session, by_id(session, Template, template_id)):
        if sample.id == sample_id:
            return sample
    raise NotFound("sample_not_found", "This template has no sample with that id.")
