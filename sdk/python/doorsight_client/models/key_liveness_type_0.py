from typing import Literal

KeyLivenessType0 = Literal["challenge", "off", "passive"]

KEY_LIVENESS_TYPE_0_VALUES: set[KeyLivenessType0] = {
    "challenge",
    "off",
    "passive",
}


def check_key_liveness_type_0(value: str) -> KeyLivenessType0:
    if value in KEY_LIVENESS_TYPE_0_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {KEY_LIVENESS_TYPE_0_VALUES!r}")
