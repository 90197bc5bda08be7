from typing import Literal

ListPersonsKind = Literal["staff", "subject", "visitor"]

LIST_PERSONS_KIND_VALUES: set[ListPersonsKind] = {
    "staff",
    "subject",
    "visitor",
}


def check_list_persons_kind(value: str) -> ListPersonsKind:
    if value in LIST_PERSONS_KIND_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LIST_PERSONS_KIND_VALUES!r}")
