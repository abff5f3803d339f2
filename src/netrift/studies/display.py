"""How results show themselves in a notebook."""


class Displayed:
    """The base of every result."""


class DamageViews(Displayed):
    """The charts of `attack` and `score`."""
