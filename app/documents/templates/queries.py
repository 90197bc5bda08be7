"""Find document templates and their samples."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from sqlalchemy import ColumnElement
from sqlmodel import Session, SQLModel, and_, col, func, or_, select

from app.core.errors import NotFound
from app.core.text import fold
from app.db import lookup
from app.db.database import Database
from app.db.lookup import by_id
from app.db.pages import Page, number_in, page_of
from app.db.tables import Country, Sample, Specimen, Template
from app.documents.sides import Light, Side
from app.documents.templates.folder import COUNTRY
from app.documents.templates.search import has_words, search_words


@dataclass(frozen=True)
class TemplateDetails:
    template: Template
    country: Country
    samples: list[tuple[Sample, list[tuple[str, str]]]]  # each with the sides and lights it has

    @property
    def two_sided(self) -> bool:
        slots = [slot for _, own in self.samples for slot in own]
        return ("front", "white") in slots and ("back", "white") in slots


def list_templates(
    db: Database,
    country: str | None,
    region: str | None,
    text: str | None,
    cursor: str | None,
    limit: int,
) -> Page[TemplateDetails]:
    query = select(Template)
    if country:
        query = query.join(Country).where(is_country(country))
    if region:
        query = query.where(col(Template.folded).startswith(f"{fold(region)}\n", autoescape=True))
    with db.read() as session:
        if text:
            words, after = search_words(text), number_in(cursor) if cursor else 0
            rest = query.where(Template.number > after).order_by(col(Template.number))
            countries = {each.number: each for each in session.exec(select(Country))}
            found = (
                each.number
                for each in session.exec(rest).all()
                if each.country_number in countries
                and has_words(each, countries[each.country_number], words)
            )
            query = query.where(col(Template.number).in_(list(islice(found, limit + 1))))
        page = page_of(session, Template, query, cursor, limit)
        return Page(all_details(session, page.items), page.next_cursor)


def get_template(db: Database, template_id: str) -> TemplateDetails:
    with db.read() as session:
        return details_of(session, by_id(session, Template, template_id))


def get_image(db: Database, template_id: str, sample_id: str, side: Side, light: Light) -> bytes:
    with db.read() as session:
        return specimen_by_id(session, template_id, sample_id, side, light).image


def list_countries(db: Database, cursor: str | None, limit: int) -> Page[Country]:
    with db.read() as session:
        return page_of(session, Country, select(Country), cursor, limit)


def count_library(db: Database) -> dict[str, int]:
    tables: dict[str, type[SQLModel]] = {
        "countries": Country,
        "templates": Template,
        "samples": Sample,
    }
    by_kind = select(Specimen.side, Specimen.light, func.count()).group_by(
        Specimen.side, Specimen.light
    )
    with db.read() as session:
        rows = {name: lookup.count(session, table) for name, table in tables.items()}
        return rows | {f"{side}_{light}": images for side, light, images in session.exec(by_kind)}


def is_country(text: str) -> ColumnElement[bool]:
    """Match a country by its name, its code, or both as in its folder's name."""
    if both := COUNTRY.fullmatch(text):
        return and_(Country.folded_name == fold(both[1]), Country.code == both[2])
    return or_(Country.folded_name == fold(text), Country.code == text)


def samples_of(session: Session, template: Template) -> Sequence[Sample]:
    query = select(Sample).where(Sample.template_number == template.number)
    return session.exec(query.order_by(col(Sample.number))).all()


def details_of(session: Session, template: Template) -> TemplateDetails:
    return all_details(session, [template])[0]


def all_details(session: Session, templates: Sequence[Template]) -> list[TemplateDetails]:
    theirs = col(Sample.template_number).in_([template.number for template in templates])
    slots, samples = defaultdict(list), defaultdict(list)
    images = select(Specimen.sample_number, Specimen.side, Specimen.light).join(Sample)
    for sample_number, side, light in session.exec(images.where(theirs)):
        slots[sample_number].append((side, light))
    for sample in session.exec(select(Sample).where(theirs).order_by(col(Sample.number))):
        samples[sample.template_number].append((sample, slots[sample.number]))
    wanted = col(Country.number).in_({template.country_number for template in templates})
    countries = {each.number: each for each in session.exec(select(Country).where(wanted))}
    return [TemplateDetails(t, countries[t.country_number], samples[t.number]) for t in templates]


def sample_by_id(session: Session, template_id: str, sample_id: str) -> Sample:
    for sample in samples_of(session, by_id(session, Template, template_id)):
        if sample.id == sample_id:
            return sample
    raise NotFound("sample_not_found", "This template has no sample with that id.")


def specimen_by_id(
    session: Session, template_id: str, sample_id: str, side: Side, light: Light
) -> Specimen:
    sample = sample_by_id(session, template_id, sample_id)
    slot = Specimen.sample_number == sample.number, Specimen.side == side, Specimen.light == light
    if specimen := session.exec(select(Specimen).where(*slot)).first():
        return specimen
    raise NotFound("image_not_found", "The sample has no image of this side in this light.")
