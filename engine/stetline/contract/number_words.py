"""The English words in which contracts spell out amounts."""

NUMBER_WORDS = frozenset(
    """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    hundred thousand million billion
    """.split()  # noqa: SIM905
)

# What may stand between an amount's words and its figures.
UNIT_WORDS = frozenset(
    """
    and half quarter per cent percent cents dollar dollars pound pounds sterling euro euros
    us usd gbp eur
    """.split()  # noqa: SIM905
)
