"""How precise the tables are, and so when two moves count as equally good."""

# A stored chance is a whole number from 0 to this, which stands for certainty.
CHANCE_SCALE = 1 << 14
# While those are worked out, they are kept more finely. The factor is odd, because rounding twice
# then gives the same as rounding once.
TAIL_FINENESS = 3
TAIL_SCALE = TAIL_FINENESS * CHANCE_SCALE

# Single precision cannot tell apart expected points that differ by less than this.
POINTS_TIE = 5e-5
# Nor can it tell apart exact chances that differ by less than this share of their size.
EXACT_TIE = 1e-6
# Chances that come from the table of distributions are only as fine as its rounding.
ROUNDED_TIE = 1 / CHANCE_SCALE
