"""`--report`: a page, with what it takes to make it again."""

from collections.abc import Mapping
from typing import Any

from netrift.api.steps.rerun import rerun_text
from netrift.options import File, Options
from netrift.report.document import Page
from netrift.report.html_file import Provenance, write_page

_FACTS = {
    "version": "netrift version",
    "seed": "Seed",
    "method": "Method",
    "objective": "Objective",
    "detector": "Detector",
    "resolution": "Resolution",
    "reference": "Reference communities",
    "runs": "Runs",
    "graph_hash": "Hash of the network",
}


def write_report(page: Page, settings: Mapping[str, Any], options: Options, path: File) -> None:
    facts = {title: settings[key] for key, title in _FACTS.items() if key in settings}
    write_page(*page, Provenance(*rerun_text(options), facts), path)
