from typing import Literal

AttendeeKind = Literal["staff", "subject", "visitor"]

ATTENDEE_KIND_VALUES: set[AttendeeKind] = {
    "staff",
    "subject",
    "visitor",
}


def check_attendee_kind(value: str) -> AttendeeKind:
    if value in ATTENDEE_KIND_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ATTENDEE_KIND_VALUES!r}")
