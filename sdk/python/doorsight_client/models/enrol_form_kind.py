from typing import Literal

EnrolFormKind = Literal["staff", "subject", "visitor"]

ENROL_FORM_KIND_VALUES: set[EnrolFormKind] = {
    "staff",
    "subject",
    "visitor",
}


def check_enrol_form_kind(value: str) -> EnrolFormKind:
    if value in ENROL_FORM_KIND_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ENROL_FORM_KIND_VALUES!r}")
