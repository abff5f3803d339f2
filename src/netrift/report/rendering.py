"""Turning a Vega-Lite chart into a picture, with no access to the network."""

import threading
from collections.abc import Callable
from typing import Any

import vl_convert

PNG_SCALE = 2  # Pixels to each of the chart's, so that it is sharp on a dense screen.
_CONFIGURING = threading.Lock()


def as_png(spec: dict[str, Any], scale: float = PNG_SCALE) -> bytes:
    return _offline(vl_convert.vegalite_to_png, spec, scale=scale)


def as_svg(spec: dict[str, Any]) -> bytes:
    return _offline(vl_convert.vegalite_to_svg, spec).encode()


def as_pdf(spec: dict[str, Any]) -> bytes:
    return _offline(vl_convert.vegalite_to_pdf, spec)


def _offline[T](convert: Callable[..., T], spec: dict[str, Any], **options: Any) -> T:
    """vl-convert 1 takes the allowed addresses with each call; 2 keeps one list for the process."""
    library: Any = vl_convert
    if not hasattr(library, "configure"):
        return convert(spec, allowed_base_urls=[], **options)
    with _CONFIGURING:
        allowed = library.get_config()["allowed_base_urls"]
        library.configure(allowed_base_urls=[])
        try:
            return convert(spec, **options)
        finally:
            library.configure(allowed_base_urls=allowed)  # The user's own charts may need them.
