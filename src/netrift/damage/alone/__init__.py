"""Every node's damage when it alone is lost, from far fewer detections than a loop would take.

Start at `table`. The terms, beside those of `methods/search`:

near, far
    The two parts of a node's damage: that which involves members of its own community, and the
    rest. The near part is most of the damage and has little of the noise (see `nearby`).
measures
    The objective and the nodes displaced, which are estimated side by side.
survey
    Detections that each remove many nodes at random (see `survey`).
leaders
    The nodes that the survey puts first. They are measured again, directly (see `leaders`).
"""
