"""Running every community's search in step, with each detection shared by a team of them."""

from collections.abc import Mapping, Sequence

import numpy as np

from netrift.damage.cohesions import Cohesions
from netrift.graph.budget import Budget
from netrift.methods.fragility.searching import RACE_STEPS, Plan, Steps, race, search
from netrift.methods.fragility.starts import Scope, start_of
from netrift.methods.search.pool import pool_size
from netrift.runtime.arrays import Indices
from netrift.runtime.progress import Advance, listening, track
from netrift.runtime.seeds import Stream

_DETECTIONS_A_TEAM = 14_000  # What a search needs to settle. Any more go to making teams smaller.
_FEWEST_TEAMS = 2
# The last race is in smaller teams, since a set may owe its lead to what the others removed.
_LAST_RACE_SHARE, _LAST_RACE_DETECTIONS = 0.15, 400
_STARTS_SHARE, _SHATTER_COST, _MOST_PLANS = 0.06, 3, 12  # The cost is in detections, for them all.


def worst_losses(
    cohesions: Cohesions,
    budget: Budget,
    communities: Sequence[int],
    detections: float,
    stream: Stream,
) -> dict[int, Indices]:
    """Return the loss within `budget` that leaves each community least cohesion."""
    evaluator, last_race = cohesions.evaluator, _LAST_RACE_SHARE * detections
    starting = _STARTS_SHARE * detections
    searching = detections - last_race - starting
    teams = min(max(int(searching / _DETECTIONS_A_TEAM), _FEWEST_TEAMS), len(communities))
    plan, plans = (
        Plan.within(searching / teams),
        np.clip(starting / 2 / _SHATTER_COST, 1, _MOST_PLANS),
    )
    size = pool_size(budget.k, searching / teams)
    scope = Scope(budget, size, int(plans), starting / 2 * evaluator.cost)
    with track("Searching every community", detections) as advance, listening(None):
        tasks = [(each, stream.child("start", each)) for each in communities]
        starts = evaluator.runner.map(start_of, tasks, evaluator.graph, evaluator.scorer, scope)
        searches = {
            each: search(start, plan, stream.child("draws", each).generator())
            for each, start in zip(communities, starts, strict=True)
        }
        advance(starting)
        leaders = _in_step(cohesions, searches, teams, stream.child("search"), advance)
        teams = min(max(int(last_race / _LAST_RACE_DETECTIONS), teams), len(communities))
        draws = max(int(last_race / teams / RACE_STEPS), *map(len, leaders.values()))
        races = {each: race(sets, draws) for each, sets in leaders.items()}
        leaders = _in_step(cohesions, races, teams, stream.child("last race"), advance)
    return {each: sets[0] for each, sets in leaders.items()}


def _in_step(
    cohesions: Cohesions,
    searches: Mapping[int, Steps[Indices]],
    team_count: int,
    stream: Stream,
    advance: Advance,
) -> dict[int, Indices]:
    """Run the searches to their ends. Teams keep changing, so no set is fitted to its company."""
    asked, results = {each: next(steps) for each, steps in searches.items()}, {}
    generator, step = stream.generator(), 0
    while asked:
        teams = cohesions.teams(generator.permutation(list(asked)).tolist(), team_count)
        seeds = stream.child(step).seeds(len(next(iter(asked.values()))))
        for each, values in cohesions.of_each(asked, teams, seeds).items():
            try:
                asked[each] = searches[each].send(-values)
            except StopIteration as end:
                results[each] = end.value
                del asked[each]
        advance(len(teams) * len(seeds))
        step += 1
    return results
