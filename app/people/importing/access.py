"""What an import may do to access: always narrow it, but never give back what was taken away."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import NamedTuple

from sqlmodel import Session, col, select, update

from app.core.text import badge_identity, fold, identity
from app.db.tables import Membership, Person, Profile
from app.people.groups import take_groups_away
from app.people.importing.roster import PersonData
from app.people.persons import PersonFields


class StaffDirectory:
    """Finds whom a row may mean, when its id is nobody's as it stands."""

    def __init__(self, session: Session) -> None:
        self._by_id, self._by_name = defaultdict[str, list[int]](list), defaultdict(list)
        everyone = select(Person.number, Profile.folded_name, Profile.external_id).join(Profile)
        for number, name, badge in session.exec(everyone.where(Person.kind == "staff")):
            self._by_name[name].append((number, badge))
            self._by_id[badge_identity(badge or "")].append(number)

    def with_id_like(self, facts: PersonData) -> list[int]:
        return self._by_id[badge_identity(badge)] if (badge := facts.get("external_id")) else []

    def namesakes(self, facts: PersonData) -> list[int]:
        """List the staff of this name. Another id makes someone another person."""
        named = self._by_name[fold(facts["name"])]
        return [number for number, badge in named if not (badge and facts.get("external_id"))]


def is_barred(person: Person, present: datetime) -> bool:
    return person.suspended or bool(person.valid_until and person.valid_until <= present)


def narrow(session: Session, person: Person, facts: PersonData) -> list[str]:
    """Apply only what takes access away. Returns the names of the fields that it changed."""
    changed = []
    if facts.get("suspended") and not person.suspended:
        person.suspended = True
        changed.append("suspended")
    if (start := facts.get("valid_from")) and start > (person.valid_from or person.created_at):
        person.valid_from = start
        changed.append("valid_from")
    if (end := facts.get("valid_until")) and not (person.valid_until and person.valid_until <= end):
        person.valid_until = end
        changed.append("valid_until")
    if "groups" in facts:
        staying = set(map(identity, [*facts["groups"], *given_by_hand(session, person)]))
        if len(kept := [g for g in person.groups if g.folded_name in staying]) < len(person.groups):
            take_groups_away(person, kept)
            changed.append("groups")
    return changed


def withhold_reinstatement(
    person: Person, fields: PersonFields, present: datetime
) -> list[tuple[str, str]]:
    """Take out of `fields` what would let a barred person in. Returns a complaint about each."""
    problems, remedy = [], "Add --reinstate if the file is right."
    if person.suspended and fields.get("suspended") is False:
        del fields["suspended"]
        problems.append(("stays_suspended", f"They stay suspended. {remedy}"))
    ended, end = person.valid_until, fields.get("valid_until", person.valid_until)
    if ended and ended <= present and (end is None or end > present):
        del fields["valid_until"]
        problems.append(("stays_expired", f"Their access has ended, and stays so. {remedy}"))
    return problems


def given_by_hand(session: Session, person: Person) -> list[str]:
    theirs = Membership.person_number == person.number, ~col(Membership.imported)
    numbers = set(session.exec(select(Membership.group_number).where(*theirs)))
    return [group.name for group in person.groups if group.number in numbers]


def mark_as_imported(session: Session, person: Person, groups: Sequence[str]) -> None:
    listed = set(map(identity, groups))
    numbers = [
        each.number for each in person.groups if each.folded_name in listed or each.id in listed
    ]
    theirs = col(Membership.person_number) == person.number, ~col(Membership.imported)
    if numbers:
        marking = update(Membership).where(*theirs, col(Membership.group_number).in_(numbers))
        session.exec(marking.values(imported=True))


class Change(NamedTuple):
    field: str
    before: str | None  # None for a new person
    after: str

    def __str__(self) -> str:
        return f"{self.field} {f'{self.before} -> ' if self.before else ''}{self.after}"


def describe(person: Person, zone: tzinfo) -> dict[str, str]:
    """Describe a person's record in words, to report what has changed."""
    times = {"from": person.valid_from, "until": person.valid_until}
    return {
        "name": repr(person.name),
        "id": repr(person.external_id) if person.external_id else "none",
        "groups": ", ".join(sorted(repr(group.name) for group in person.groups)) or "none",
        "kind": person.kind,
        "suspended": "yes" if person.suspended else "no",
        **{
            word: f"{t.astimezone(zone):%Y-%m-%d %H:%M}" if t else "any time"
            for word, t in times.items()
        },
        "metadata": repr(person.profile.details) if person.profile.details else "none",
    }


def differences(before: dict[str, str] | None, after: dict[str, str]) -> list[Change]:
    """List what has changed. For a new person, that is whatever has been set."""
    if before is None:
        unset = "none", "no", "any time"
        return [
            Change(name, None, new)
            for name, new in after.items()
            if name != "name" and new not in unset
        ]
    return [Change(name, before[name], new) for name, new in after.items() if new != before[name]]
