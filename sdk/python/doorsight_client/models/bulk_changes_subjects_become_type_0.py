from typing import Literal

BulkChangesSubjectsBecomeType0 = Literal["staff", "visitor"]

BULK_CHANGES_SUBJECTS_BECOME_TYPE_0_VALUES: set[BulkChangesSubjectsBecomeType0] = {
    "staff",
    "visitor",
}


def check_bulk_changes_subjects_become_type_0(value: str) -> BulkChangesSubjectsBecomeType0:
    if value in BULK_CHANGES_SUBJECTS_BECOME_TYPE_0_VALUES:
        return value
    raise TypeError(
        f"Unexpected value {value!r}. Expected one of {BULK_CHANGES_SUBJECTS_BECOME_TYPE_0_VALUES!r}"
    )
