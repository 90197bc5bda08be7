"""Find people who could be taken for each other: twins, or one person enrolled twice."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlmodel import Session, select

from app.db.pages import Page, page_of
from app.db.tables import Person
from app.services.persons import faces_of
from app.services.site import Site


@dataclass(frozen=True)
class Lookalike:
    person: Person
    other: Person
    similarity: float


def find_lookalikes(site: Site, cursor: str | None, limit: int) -> Page[Lookalike]:
    """Check one page of people, each against everyone who was enrolled later."""
    with site.db.read() as session:
        page = page_of(session, Person, select(Person), cursor, limit)
        pairs = [pair for person in page.items for pair in _of(site, session, person)]
    return Page(pairs, page.next_cursor)


def _of(site: Site, session: Session, person: Person) -> Iterator[Lookalike]:
    nearest: dict[int, float] = {}
    for vector in site.gallery.vectors(faces_of(session, person)):
        search = site.gallery.search(session, vector)
        for hit in search.hits:
            if hit.person > person.number and hit.similarity >= search.threshold.floor:
                nearest[hit.person] = max(hit.similarity, nearest.get(hit.person, 0))
    for number, similarity in nearest.items():
        if other := session.get(Person, number):
            yield Lookalike(person, other, similarity)
