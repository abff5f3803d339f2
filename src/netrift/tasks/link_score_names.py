"""The scores of link prediction, apart from their kernels so that the help can list them."""

WITHIN_INTER, COMMON_NEIGHBOURS, RESOURCE_ALLOCATION, SAME_COMMUNITY = range(4)
LINK_SCORES = frozendict(
    {
        "within-inter-cluster": WITHIN_INTER,
        "common-neighbours": COMMON_NEIGHBOURS,
        "resource-allocation": RESOURCE_ALLOCATION,
        "same-community": SAME_COMMUNITY,
    }
)
