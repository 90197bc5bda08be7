from typing import Literal

IdentifyFormLiveness = Literal["challenge", "off", "passive"]

IDENTIFY_FORM_LIVENESS_VALUES: set[IdentifyFormLiveness] = {
    "challenge",
    "off",
    "passive",
}


def check_identify_form_liveness(value: str) -> IdentifyFormLiveness:
    if value in IDENTIFY_FORM_LIVENESS_VALUES:
        return value
    raise TypeError(
        f"Unexpected value {value!r}. Expected one of {IDENTIFY_FORM_LIVENESS_VALUES!r}"
    )
