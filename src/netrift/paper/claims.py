"""The paper's claims, each judged on every network from the measurements alone."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from netrift.damage.objectives import OBJECTIVES
from netrift.damage.statistics import Interval, measurable
from netrift.methods.heuristics import Heuristic
from netrift.paper.measure import EXHAUSTIVE, PAPER_SET, SEARCH, Measured
from netrift.paper.published import COMMUNITY_COLUMNS, FINDINGS, PAPER_LINK_SCORES
from netrift.paper.tables import heuristics_of
from netrift.results.compare import tied
from netrift.runtime.arrays import Floats
from netrift.tasks.catalog import TASKS

HOLDS, TIE, PARTLY, FAILS = "holds", "tie", "partly", "fails"
NOT_TESTED = "not tested"
TOLERANCE = 0.1
RULES = (
    "Methods are compared at the largest budget, run by run on the same seeds; a difference whose "
    "95% interval includes zero is a tie. A published figure holds if it is within a tenth of the "
    "measured damage (the drop, 1 - NMI or 1 - ARI). The tasks are judged on the large networks, "
    "as in the paper. A claim that holds on some networks only holds partly."
)


class Evidence(NamedTuple):
    outcome: str
    detail: str


class Claim(NamedTuple):
    text: str
    evidence: dict[str, Evidence]  # By the name of each network that could test it.

    @property
    def verdict(self) -> str:
        outcomes = {each.outcome for each in self.evidence.values()}
        if len(outcomes) <= 1:
            return outcomes.pop() if outcomes else NOT_TESTED
        return PARTLY if outcomes & {HOLDS, PARTLY} else FAILS

    def to_dict(self) -> dict[str, Any]:
        evidence = {name: each._asdict() for name, each in self.evidence.items()}
        return {"claim": self.text, "verdict": self.verdict, "networks": evidence}


Judge = Callable[[Measured], Evidence | None]


def judge_claims(measured: dict[str, Measured]) -> list[Claim]:
    return [
        Claim(text, {name: found for name, each in measured.items() if (found := judge(each))})
        for text, judge in _claims()
    ]


def _claims() -> Iterator[tuple[str, Judge]]:
    second = heuristics_of(None)
    third = [name for column in COMMUNITY_COLUMNS for name in heuristics_of(column)]
    for objective, found in FINDINGS.items():
        title, duel = OBJECTIVES[objective].title, partial(_duel, objective)
        about, family = f"{title[0].upper()}{title[1:]}:", heuristics_of(found.community_by)
        first_table, second_table = found.tables
        yield f"{about} Table {first_table}'s figures", partial(_optimum_figure, objective)
        yield f"{about} Table {first_table}'s sets are the best", partial(_optimum_set, objective)
        yield f"{about} Table {second_table}'s figures", partial(_greedy_figures, objective)
        yield f"{about} Algorithm 3 beats Algorithm 2", partial(duel, third, second)
        yield (
            f"{about} {found.network_by} is best for Algorithm 2",
            partial(duel, [Heuristic(found.network_by).name], second),
        )
        yield f"{about} {found.community_by} is best for Algorithm 3", partial(duel, family, third)
        yield (
            f"{about} {found.by} is best with {found.community_by}",
            partial(duel, [Heuristic(found.by, found.community_by).name], family),
        )
        yield f"{about} search beats all 40 (our claim)", partial(duel, [SEARCH], second + third)
    yield "Link prediction: within-inter-cluster has the best F1", _best_link_score
    for task in TASKS:
        about = f"{task.replace('-', ' ').capitalize()}:"
        yield f"{about} the chosen sets lower it", partial(_hurts, task, False, _lowered)
        yield f"{about} they hurt it more than chance", partial(_hurts, task, False, _past_chance)
        yield f"{about} search's sets do (our claim)", partial(_hurts, task, True, _past_chance)


def outcome_of(champion: Floats, rival: Floats) -> str:
    if tied(champion, rival):
        return TIE
    return HOLDS if champion.mean() > rival.mean() else FAILS


def _duel(objective: str, side: list[str], field: list[str], found: Measured) -> Evidence:
    """Set the best of `side` against the best of the rest of `field`."""
    rivals = [name for name in field if name not in side]
    pair = found.best(objective, side), found.best(objective, rivals)
    detail = " against ".join(f"{name} {_text(found, objective, name)}" for name in pair)
    return Evidence(outcome_of(*(found.damage(objective, name) for name in pair)), detail)


def _optimum_set(objective: str, found: Measured) -> Evidence | None:
    if (objective, PAPER_SET) not in found.others:
        return None
    rivals = [name for name in (EXHAUSTIVE, SEARCH) if (objective, name) in found.others]
    outcome, detail = _duel(objective, [PAPER_SET], rivals, found)
    return Evidence(HOLDS if outcome == TIE else outcome, detail)


def _optimum_figure(objective: str, found: Measured) -> Evidence | None:
    if (objective, PAPER_SET) not in found.others:
        return None
    return _figures(objective, found, {PAPER_SET: FINDINGS[objective].optima[found.name].value})


def _greedy_figures(objective: str, found: Measured) -> Evidence:
    best = [found.best(objective, heuristics_of(column)) for column in COMMUNITY_COLUMNS]
    published = FINDINGS[objective].best_scores[found.name]
    return _figures(objective, found, dict(zip(best, published, strict=True)))


def _figures(objective: str, found: Measured, published: dict[str, float]) -> Evidence:
    goal = OBJECTIVES[objective]
    undamaged = 0 if goal.sign > 0 else 1
    means = {name: found.score(objective, name).mean for name in published}
    close = [
        abs(published[name] - mean) <= TOLERANCE * abs(mean - undamaged)
        for name, mean in means.items()
    ]
    detail = (
        f"published {goal.format(value)}, measured {_text(found, objective, name)}"
        for name, value in published.items()
    )
    return Evidence(_share(close), "; ".join(detail))


def _best_link_score(found: Measured) -> Evidence | None:
    if not found.network.large:
        return None
    first, *others = (found.link_scores[name][:, 0] for name in PAPER_LINK_SCORES)
    detail = (
        f"{name} F1 {runs[:, 0].mean():.3f}, AUC {runs[:, 1].mean():.3f}"
        for name, runs in found.link_scores.items()
    )
    rival = max(others, key=lambda runs: runs.mean())
    return Evidence(outcome_of(first, rival), "; ".join(detail))


def _lowered(row: dict[str, Any]) -> bool:
    return not row["inconclusive"] and measurable(Interval(**row["excess"]))


def _past_chance(row: dict[str, Any]) -> bool:
    return bool(row["beyond_chance"])


def _hurts(
    task: str, search: bool, test: Callable[[dict[str, Any]], bool], found: Measured
) -> Evidence | None:
    if not found.network.large:
        return None
    rows = [
        row
        for row in found.tasks
        if (row["task"], row["k"], row["method"] == SEARCH) == (task, found.k, search)
    ]
    after = ", ".join(f"{row['objective']} set {row['after']['mean']:.3f}" for row in rows)
    before, random = (rows[0][arm]["mean"] for arm in ("before", "random_removal"))
    detail = f"{after}; nothing removed {before:.3f}, random nodes {random:.3f}"
    return Evidence(_share(list(map(test, rows))), detail)


def _share(passed: list[bool]) -> str:
    return HOLDS if all(passed) else PARTLY if any(passed) else FAILS


def _text(found: Measured, objective: str, method: str) -> str:
    return OBJECTIVES[objective].format(found.score(objective, method).mean)
