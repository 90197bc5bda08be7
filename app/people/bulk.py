"""Change many people at once: all of them, or none."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.core.caller import Caller
from app.people.groups import check_keeps_schedule, groups_named
from app.people.permissions import DoorKind
from app.people.persons import PersonFields, person_to_change
from app.people.update import change_checked
from app.site import Site


@dataclass(frozen=True)
class BulkChange:
    person_ids: Sequence[str]
    add_groups: list[str]
    remove_groups: list[str]
    suspended: bool | None
    subjects_become: DoorKind | None


def change_persons(site: Site, caller: Caller, wanted: BulkChange) -> int:
    """Returns how many people were not already as wanted."""
    changed = 0
    with site.db.write() as session:
        added, removed = (
            {group.id for group in groups_named(session, names)}
            for names in (wanted.add_groups, wanted.remove_groups)
        )
        for person_id in wanted.person_ids:
            person, fields = person_to_change(session, caller, person_id), PersonFields()
            held = {group.id for group in person.groups}
            if (groups := (held | added) - removed) != held:
                fields["groups"] = sorted(groups)
            check_keeps_schedule(person, groups)
            if wanted.suspended is not None and wanted.suspended != person.suspended:
                fields["suspended"] = wanted.suspended
            if wanted.subjects_become and person.kind == "subject":
                fields["kind"] = wanted.subjects_become
            if fields:
                change_checked(site, session, caller, person, fields)
                changed += 1
    return changed
