from typing import Literal

KeyChangesLiveness = Literal["challenge", "off", "passive"]

KEY_CHANGES_LIVENESS_VALUES: set[KeyChangesLiveness] = {
    "challenge",
    "off",
    "passive",
}


def check_key_changes_liveness(value: str) -> KeyChangesLiveness:
    if value in KEY_CHANGES_LIVENESS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {KEY_CHANGES_LIVENESS_VALUES!r}")
