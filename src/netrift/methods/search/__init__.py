"""The default method: cheap models propose node sets, and detections pick and improve the best.

Start at `search`, then `restart`; `schedule` says how they divide the work. The terms:

detection
    One run of the community detector. All effort is counted in these.
nominal seconds
    A time estimated from the graph's size and never measured, so that results are repeatable.
damage
    The objective, signed so that higher is worse for the network. Each value costs a detection,
    and is noisy because the detector is randomised.
reference
    A partition of the intact network. NMI and ARI are means over several, since many are about
    equally good, and a set that is fitted to one does less damage to the others.
screening
    Measuring many single nodes at once, each by the damage near it (see `screening`).
surrogate
    A cheap model of the damage, which can be optimised with few detections or none. Most give
    each edge a *price*, the estimated gain from removing it (see `cover`).
race
    A comparison of sets that gives more detections to those that look best (see `racing`).
leaders
    The best few sets so far (see `leaderboard`).
"""
