"""What `attack`, `score`, `protect` and `compare` found, in plain words."""

from netrift.communities.naming import community_caption
from netrift.damage.objectives import OBJECTIVES
from netrift.damage.statistics import Interval
from netrift.graph.budget import describe_loss
from netrift.graph.graph import Graph, counted
from netrift.report.document import KeyFigure, Summary
from netrift.report.tables import some_of
from netrift.results.compare import CompareData
from netrift.results.damage import DamageData
from netrift.results.protect import ProtectData
from netrift.results.verdict import fate_clause, main_moves, move_sentence, paragraph
from netrift.runtime.arrays import Indices

_MOST_NAMED, _MOST_FATES = 5, 2


def damage_finding(result: DamageData) -> Summary:
    goal, count = result.objective, len(result.removed)
    loss = f"Losing {describe_loss(count)}"
    victim = "the communities"
    if result.target is not None:
        victim = (
            f"the community “{community_caption(result.graph, result.reference, result.target)}”"
        )
    headline, harmed = _headline(result, loss, victim)
    if result.cut_off:
        headline += f", {'and' if harmed else 'but'} cuts off {counted(result.cut_off, 'other')}"
    figures = [
        _figure(result, result.scores, "with these nodes lost"),
        _figure(result, result.random_removal, f"with {describe_loss(count, 'random')} lost"),
        _figure(result, result.no_removal, "with nothing lost"),
        KeyFigure(f"{result.cut_off:,}", "cut off from the main part of their network"),
    ]
    paragraphs = [
        paragraph(_who(result), _where(result), _fates(result)),
        f"{result.verdict} {goal.meaning}",
    ]
    about = result.graph.describe()
    return Summary(headline, about, paragraphs, _warnings(result), figures, notes=result.notes)


def _headline(result: DamageData, loss: str, victim: str) -> tuple[str, bool]:
    """Return the headline, and whether it speaks of harm."""
    if result.beyond_chance:
        return f"{loss} damages {victim} beyond chance", True
    if result.wiped_out:
        return (
            f"{loss} wipes out at least half of {counted(len(result.wiped_out), 'community')}",
            True,
        )
    if not result.structure["present"]:
        return f"{loss} meets no communities to damage", False
    if result.measurable:
        return f"{loss} damages {victim}, as a random loss of that size might", True
    if changed := sum(bool(row["change"]) for row in result.community_table):
        which = counted(changed, "community")
        return f"{loss} changes {which}, though overall damage is not shown", True
    return f"{loss} is not shown to damage {victim}", False


def protect_finding(result: ProtectData) -> Summary:
    before, after, graph = result.before, result.after, result.graph
    shields = f"Shielding {counted(len(result.shielded), 'node')}"
    attack = f"the worst {len(before.removed):,}-node attack found"
    outcome = "weakens" if result.measurable else "does nothing measurable against"
    goal, gain = before.objective, result.gain
    figures = [
        _figure(before, before.scores, "after the worst attack, unshielded"),
        _figure(before, after.scores, "after the worst attack, shielded"),
        KeyFigure(
            goal.format(gain.mean),
            f"gain, with a 95% interval of {goal.format(gain.low)} to {goal.format(gain.high)}",
        ),
        _figure(before, before.no_removal, "with nothing lost"),
    ]
    paragraphs = [
        f"The shields go to {_named(graph, result.shielded)}. Without them, the worst attack found "
        f"takes {_named(graph, before.removed)}. With them, it takes "
        f"{_named(graph, after.removed)}.",
        f"{result.verdict} {goal.meaning}",
    ]
    headline = f"{shields} {outcome} {attack}"
    return Summary(
        headline,
        graph.describe(),
        paragraphs,
        _warnings(before, after),
        figures,
        notes=before.notes,
    )


def compare_finding(result: CompareData) -> Summary:
    methods = counted(len(result.methods), "method")
    budget = f"with up to {describe_loss(result.budgets[-1])} lost"
    leaders = {
        method
        for row in result.ranking
        if row["rank"] == 1
        for method in (row["method"], *row["tied_with"])
    }
    if len(result.methods) == 1:
        headline = f"The damage that {result.methods[0]} does {budget}"
    elif len(leaders) == 1:
        headline = f"Of {methods}, {leaders.pop()} does the most damage {budget}"
    else:
        headline = f"Of {methods}, no single one does the most damage {budget}"
    paragraphs = [
        f"{verdict} {OBJECTIVES[objective].meaning}"
        for objective, verdict in result.verdicts.items()
    ]
    return Summary(
        headline, result.graph.describe(), paragraphs, result.warnings, notes=result.notes
    )


def _named(graph: Graph, nodes: Indices) -> str:
    return some_of(graph.captions(nodes[:_MOST_NAMED]), _MOST_NAMED, len(nodes)) or "no node"


def _who(result: DamageData) -> str:
    graph, nodes = result.graph, result.removed
    text = f"The {'node is' if len(nodes) == 1 else 'nodes are'} {_named(graph, nodes)}."
    core = nodes[result.in_core]
    return (
        f"{text} The stable core is {_named(graph, core)}." if 0 < len(core) < len(nodes) else text
    )


def _where(result: DamageData) -> str:
    affected = [row for row in result.community_table[:_MOST_FATES] if row["affected"]]
    return paragraph(*map(move_sentence, main_moves(affected, result.move_table)))


def _fates(result: DamageData) -> str:
    changed = [row for row in result.community_table if row["change"]]
    if not changed:
        runs = result.settings["runs"]
        return f"No single community was shown to meet a different fate in {runs:,} runs."
    examples = "; ".join(map(fate_clause, changed[:_MOST_FATES]))
    verb = "changes" if len(changed) == 1 else "change"
    among = counted(result.reference.community_count, "community")
    return f"Of {among}, {len(changed):,} {verb} more often than noise explains: {examples}."


def _figure(result: DamageData, scores: dict[str, Interval], when: str) -> KeyFigure:
    goal = result.objective
    return KeyFigure(goal.format(scores[goal.key].mean), f"{goal.title} {when}")


def _warnings(*results: DamageData) -> list[str]:
    warnings = [warning for result in results for warning in result.warnings]
    if not all(result.finished for result in results):
        warnings.append("Unfinished: the run was interrupted, so this is the best set so far.")
    return list(dict.fromkeys(warnings))
