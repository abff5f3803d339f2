"""Labels with control characters, which a terminal or an XML file can only spell out."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

from netrift.graph.labels import Labels
from netrift.runtime.text import printable

# The node attribute in which GraphML and GEXF keep a label that XML cannot, as a JSON string.
EXACT_LABEL = "label_json"

_SPELLINGS: WeakKeyDictionary[Labels, dict[str, list[str]]] = WeakKeyDictionary()


def respelled(labels: Labels, text: str) -> str:
    """Return the one label that is shown as `text` is, or else `text`. An exact match wins."""
    if ("\\" not in text and text.isprintable()) or labels.find(text) is not None:
        return text
    if labels not in _SPELLINGS:
        spellings: dict[str, list[str]] = {}
        for label in labels.texts():
            if "\\" in (shown := printable(label)):
                spellings.setdefault(shown, []).append(label)
        _SPELLINGS[labels] = spellings
    alike = _SPELLINGS[labels].get(printable(text), [])
    return alike[0] if len(alike) == 1 else text


def exact_labels(
    labels: Sequence[Any], attributes: Mapping[str, Sequence[Any]]
) -> tuple[list[Any], dict[str, list[Any]]]:
    """Return a network file's labels as netrift had them on writing it, and the attributes."""
    others = {name: list(values) for name, values in attributes.items()}
    # The column is passed over if it is absent, or if the file was edited and it no longer fits.
    with suppress(KeyError, TypeError, ValueError, RecursionError):
        exact = [json.loads(text) for text in attributes[EXACT_LABEL]]
        if len({label for label in exact if isinstance(label, str)}) == len(labels):
            del others[EXACT_LABEL]
            return exact, others
    return list(labels), others
