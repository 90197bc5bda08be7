from typing import Literal

NamedPersonKind = Literal["staff", "subject", "visitor"]

NAMED_PERSON_KIND_VALUES: set[NamedPersonKind] = {
    "staff",
    "subject",
    "visitor",
}


def check_named_person_kind(value: str) -> NamedPersonKind:
    if value in NAMED_PERSON_KIND_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {NAMED_PERSON_KIND_VALUES!r}")
