from typing import Literal

ListPersonsStatus = Literal[
    "active", "awaiting_approval", "expired", "no_access", "not_yet_valid", "suspended"
]

LIST_PERSONS_STATUS_VALUES: set[ListPersonsStatus] = {
    "active",
    "awaiting_approval",
    "expired",
    "no_access",
    "not_yet_valid",
    "suspended",
}


def check_list_persons_status(value: str) -> ListPersonsStatus:
    if value in LIST_PERSONS_STATUS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LIST_PERSONS_STATUS_VALUES!r}")
