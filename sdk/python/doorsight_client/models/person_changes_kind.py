from typing import Literal

PersonChangesKind = Literal["staff", "subject", "visitor"]

PERSON_CHANGES_KIND_VALUES: set[PersonChangesKind] = {
    "staff",
    "subject",
    "visitor",
}


def check_person_changes_kind(value: str) -> PersonChangesKind:
    if value in PERSON_CHANGES_KIND_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {PERSON_CHANGES_KIND_VALUES!r}")
