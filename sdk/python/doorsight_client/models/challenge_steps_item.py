from typing import Literal

ChallengeStepsItem = Literal["down", "left", "right", "up"]

CHALLENGE_STEPS_ITEM_VALUES: set[ChallengeStepsItem] = {
    "down",
    "left",
    "right",
    "up",
}


def check_challenge_steps_item(value: str) -> ChallengeStepsItem:
    if value in CHALLENGE_STEPS_ITEM_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {CHALLENGE_STEPS_ITEM_VALUES!r}")
