"""The result of `reproduce`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from netrift.errors import NetriftError
from netrift.graph.graph import counted
from netrift.paper.claims import Claim, judge_claims
from netrift.paper.measure import EXHAUSTIVE, Measured
from netrift.paper.published import DEPARTURES, NETWORKS
from netrift.paper.tables import Table, build_tables
from netrift.tasks.catalog import ARMS
lazy from netrift.paper.figures import build_figures
lazy from netrift.report.charts.theme import themed
lazy from netrift.report.document import Summary, table_of
lazy from netrift.report.summaries import notebook_html


@dataclass(frozen=True, eq=False, repr=False)
class ReproduceResult:
    """The paper's `tables` beside our measurements, and a verdict on each of its `claims`."""

    settings: dict[str, Any]
    measured: dict[str, Measured]
    missing: dict[str, str]  # Why each network that was wanted could not be had.

    @property
    def skipped(self) -> list[str]:
        return [name for name in NETWORKS if name not in self.measured | self.missing]

    @cached_property
    def tables(self) -> list[Table]:
        absent = dict.fromkeys(self.missing, "missing") | dict.fromkeys(self.skipped, "skipped")
        return list(build_tables(self.measured, absent))

    @cached_property
    def claims(self) -> list[Claim]:
        return judge_claims(self.measured)

    @cached_property
    def notes(self) -> list[str]:
        notes = [f"{NETWORKS[name].title} is missing: {why}." for name, why in self.missing.items()]
        for found in self.measured.values():
            network, graph = found.network, found.graph
            if (graph.node_count, graph.edge_count) != (network.nodes, network.edges):
                repeats = graph.origin.repeated_edges
                notes.append(
                    f"The {network.title} file differs from Table 1: it has {graph.node_count:,} "
                    f"nodes and {graph.edge_count:,} distinct edges"
                    + f" in {graph.edge_count + repeats:,} records" * bool(repeats)
                    + f", against {network.nodes:,} and {network.edges:,}."
                )
            if not network.large and ("ari", EXHAUSTIVE) not in found.others:
                why = "--quick skips it" if self.settings["quick"] else "there are too many sets"
                notes.append(f"Algorithm 1 was not run on {network.title}: {why}.")
            own = found.heuristics.notes + [note for row in found.tasks for note in row["notes"]]
            notes += [f"{network.title}: {note}" for note in dict.fromkeys(own)]
        return notes

    def claim_grid(self) -> tuple[list[str], list[list[str]]]:
        """Return headers, and for each claim its verdict and its outcome on each network."""
        headers = ["Claim", "Verdict", *(each.network.title for each in self.measured.values())]
        return headers, [
            [claim.text, claim.verdict]
            + [claim.evidence.get(name, ("-",))[0] for name in self.measured]
            for claim in self.claims
        ]

    def damage_rows(self) -> list[dict[str, Any]]:
        """Return the data of Figures 1 to 6: every heuristic and baseline, and the best sets."""
        rows = []
        for name, found in self.measured.items():
            rows += [{"network": name} | row for row in found.heuristics.table]
            rows += [
                {"network": name, "objective": objective, "method": method, "baseline": False}
                | {"k": len(each.nodes), "cut_off": each.cut_off}
                | found.score(objective, method).to_dict()
                for (objective, method), each in found.others.items()
            ]
        return rows

    def task_rows(self) -> list[dict[str, Any]]:
        """Return the data of Figures 7 and 8: a row for each set and each of its four figures."""
        return [
            {"network": name, **{key: row[key] for key in ("task", "objective", "method", "k")}}
            | {"runs": row["runs"], "arm": arm, **row[arm]}
            | {"beyond_chance": row["beyond_chance"] if arm == "after" else None}
            for name, found in self.measured.items()
            for row in found.tasks
            for arm in ARMS
        ]

    def plot(self, figure: int = 1) -> Any:
        """Return one of Figures 1 to 8 as an Altair chart."""
        for number, _, chart in build_figures(self.measured):
            if number == figure:
                return themed(chart)
        raise NetriftError(f"the figures are numbered 1 to 8, not {figure!r}")

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints."""
        return {
            "settings": self.settings,
            "networks": {
                name: each.graph.to_dict()
                | {"hash": each.graph.digest, "runs": each.heuristics.settings["runs"]}
                for name, each in self.measured.items()
            },
            "missing": self.missing,
            "skipped": self.skipped,
            "tables": [
                {key: getattr(table, key) for key in ("number", "title", "caption", "rows")}
                for table in self.tables
            ],
            "claims": [claim.to_dict() for claim in self.claims],
            "damage": self.damage_rows(),
            "tasks": self.task_rows(),
            "notes": self.notes,
            "departures": list(DEPARTURES),
        }

    def _repr_html_(self) -> str:
        networks = ", ".join(each.network.title for each in self.measured.values())
        title, tables = "The paper's claims, tested", [table_of(*self.claim_grid())]
        return notebook_html(Summary(title, networks, tables=tables, notes=self.notes))

    def __repr__(self) -> str:
        found = counted(len(self.measured), "network")
        return f"<ReproduceResult: {found} measured, {len(self.missing)} missing>"
