from typing import Literal

CountPersonsKind = Literal["staff", "subject", "visitor"]

COUNT_PERSONS_KIND_VALUES: set[CountPersonsKind] = {
    "staff",
    "subject",
    "visitor",
}


def check_count_persons_kind(value: str) -> CountPersonsKind:
    if value in COUNT_PERSONS_KIND_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {COUNT_PERSONS_KIND_VALUES!r}")
