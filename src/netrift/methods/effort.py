"""How long a search works. Effort is a count of detections, never a time on a clock."""

EFFORTS = frozendict(quick=0.2, normal=1.0, thorough=5.0)
_FEWEST_DETECTIONS = 60
_MOST_FOR_A_COMMUNITY = 50_000


def search_detections(cost: float, effort: str = "normal", one_reference: bool = False) -> float:
    """Return the detections that a search may spend, given the nominal seconds of one.

    At normal effort it comes to a few seconds of one core on tiny graphs, which need no more than
    half a million detections, and grows from there as the cube root of a detection's cost.
    With `one_reference`, none is drawn and comparing is quick. That leaves time for more detections
    on small and middling graphs, where comparing is a large part of the work.
    """
    seconds: float = 135 * cost ** (1 / 3)
    if one_reference:
        seconds = max(seconds, 100 * cost ** (1 / 5))
    seconds = min(seconds, 5e5 * cost)
    return EFFORTS[effort] * max(_FEWEST_DETECTIONS, seconds / cost)


def table_detections(cost: float, effort: str = "normal") -> float:
    """Return those for every node's damage. That takes about as long as a search and its report."""
    return 1.5 * search_detections(cost, effort)


def fragility_detections(cost: float, communities: int, effort: str = "normal") -> float:
    """Return those for the searches of so many communities: less in all than three attacks take."""
    most = EFFORTS[effort] * _MOST_FOR_A_COMMUNITY * communities
    return min(3.5 * search_detections(cost, effort), most)
