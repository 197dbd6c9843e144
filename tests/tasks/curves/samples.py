"""Scored tables for the tests of the curves."""

import numpy as np
from hypothesis import strategies as st

SCORED = {"label": "y", "score": "s"}
TENTHS = st.integers(0, 10).map(lambda tenths: tenths / 10)
PROBABILITIES = TENTHS | st.floats(1e-100, 1)
MARGINS = TENTHS | st.floats(-1e6, 1e6).map(lambda score: round(score, 9))


@st.composite
def samples(draw, scores=PROBABILITIES):
    """Columns y, s and w, with both classes. The weights are tenths, whose sums are rounded."""
    rows = draw(st.lists(st.tuples(st.integers(0, 1), scores, st.integers(1, 9)), min_size=2, max_size=40))
    labels, values, tenths = zip(*rows, strict=True)
    return {"y": [0, 1, *labels[2:]], "s": list(values), "w": [each / 10 for each in tenths]}


def large_sample(size, shape="even", prevalence=0.3):
    draw = np.random.default_rng(size)
    labels = (draw.random(size) < prevalence).astype(int)
    margins = draw.normal(size=size) + 1.5 * labels
    scores = {
        "even": 1 / (1 + np.exp(-margins)),
        "rounded": np.round(1 / (1 + np.exp(-margins)), 2),
        "near zero": 1 / (1 + np.exp(40 - 4 * margins)),
        "margins": 3 * margins,
        "offset": 1e9 + margins,
    }[shape]
    return {"y": labels.tolist(), "s": scores.tolist(), "w": (draw.integers(1, 30, size) / 10).tolist()}


def column(result, name):
    return [row[name] for row in result.rows()]
