from typing import Literal

NewKeyLiveness = Literal["challenge", "off", "passive"]

NEW_KEY_LIVENESS_VALUES: set[NewKeyLiveness] = {
    "challenge",
    "off",
    "passive",
}


def check_new_key_liveness(value: str) -> NewKeyLiveness:
    if value in NEW_KEY_LIVENESS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {NEW_KEY_LIVENESS_VALUES!r}")
