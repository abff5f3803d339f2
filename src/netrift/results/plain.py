"""Figures as JSON has them."""

from typing import Any

from netrift.damage.statistics import Interval, or_none


def plain(value: Any) -> Any:
    """Return nested lists and dicts with each Interval as a dict, and None for NaN."""
    match value:
        case Interval():
            return value.to_dict()
        case dict():
            return {key: plain(each) for key, each in value.items()}
        case list():
            return [plain(each) for each in value]
        case float():
            return or_none(value)
    return value
