from typing import Literal

KeyRole = Literal["admin", "auditor", "desk", "door", "hr", "monitor", "recorder"]

KEY_ROLE_VALUES: set[KeyRole] = {
    "admin",
    "auditor",
    "desk",
    "door",
    "hr",
    "monitor",
    "recorder",
}


def check_key_role(value: str) -> KeyRole:
    if value in KEY_ROLE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {KEY_ROLE_VALUES!r}")
