"""What one shortest-path search costs, in sweeps.

A sweep is one pass over every node and edge; `request.sweep_seconds` turns it into nominal
seconds. Budgets rest on these estimates and never on a clock, so results repeat on any machine.
"""

DISTANCE_SWEEPS = 0.4  # Less than one, since searches for distances alone run 64 at a time.
BETWEENNESS_SWEEPS, VITALITY_SWEEPS = 2.5, 8.0
