from typing import Literal

ListEventsDecision = Literal["ambiguous", "denied", "match", "retry", "spoof", "unknown"]

LIST_EVENTS_DECISION_VALUES: set[ListEventsDecision] = {
    "ambiguous",
    "denied",
    "match",
    "retry",
    "spoof",
    "unknown",
}


def check_list_events_decision(value: str) -> ListEventsDecision:
    if value in LIST_EVENTS_DECISION_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LIST_EVENTS_DECISION_VALUES!r}")
