from typing import Literal

CountPersonsStatus = Literal[
    "active", "awaiting_approval", "expired", "no_access", "not_yet_valid", "suspended"
]

COUNT_PERSONS_STATUS_VALUES: set[CountPersonsStatus] = {
    "active",
    "awaiting_approval",
    "expired",
    "no_access",
    "not_yet_valid",
    "suspended",
}


def check_count_persons_status(value: str) -> CountPersonsStatus:
    if value in COUNT_PERSONS_STATUS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {COUNT_PERSONS_STATUS_VALUES!r}")
