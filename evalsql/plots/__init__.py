"""Altair charts of results."""

# More points than this on one curve change nothing that the eye can see.
CURVE_POINTS = 500
