from typing import Literal

AddFacesFormLiveness = Literal["off", "passive"]

ADD_FACES_FORM_LIVENESS_VALUES: set[AddFacesFormLiveness] = {
    "off",
    "passive",
}


def check_add_faces_form_liveness(value: str) -> AddFacesFormLiveness:
    if value in ADD_FACES_FORM_LIVENESS_VALUES:
        return value
    raise TypeError(
        f"Unexpected value {value!r}. Expected one of {ADD_FACES_FORM_LIVENESS_VALUES!r}"
    )
