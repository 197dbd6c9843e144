"""Tables for the tests of the reports on many classes."""

from random import Random

from hypothesis import Phase, settings
from hypothesis import strategies as st

from tests.closeness import close

# Not in alphabetical order, so that a class's place cannot come from its name.
CLASSES = ["low", "mid", "high", "top"]
SCORES = {name: f"s_{name}" for name in CLASSES}
PAIR = {"label": "y", "prediction": "p"}
TYPES = {"g": "text", "y": "text", "p": "text", "w": "double"} | dict.fromkeys(SCORES.values(), "double")
TENTHS = [tenths / 10 for tenths in range(1, 100)]


def examples(count):
    """The tables are small already, and shrinking one against scikit-learn takes minutes."""
    return settings(max_examples=count, phases=[Phase.generate])


def probabilities(parts):
    return {column: part / sum(parts) for column, part in zip(SCORES.values(), parts, strict=True)}


@st.composite
def samples(draw, weights=TENTHS):
    """A large group, and small ones that lack classes. Examples are few, so none is a trivial table."""
    random = Random(draw(st.integers(0, 2**32)))
    rows = []
    for key, size in [("a", random.randint(8, 20)), (None, random.randint(3, 6)), ("b", random.randint(1, 2))]:
        for label in random.choices(CLASSES, k=size):
            # Small whole parts give ties, both within a row and between rows, and probabilities of 0 and 1.
            parts = random.sample([1, *random.choices([0, 0, 1, 2], k=3)], 4)
            row = {"g": key, "y": label, "p": random.choice([label, *CLASSES]), "w": random.choice(weights)}
            rows.append(row | probabilities(parts))
    return rows


def stored(engine, rows):
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    return engine.table(columns, types=TYPES)


def run(engine, report, columns, /, **arguments):
    return engine.report(report, engine.table(columns), **arguments).rows()


def pick(row, names):
    return {name: row[name] for name in names}


def drop(rows, *names):
    return [{name: value for name, value in row.items() if name not in names} for row in rows]


def same(rows, tolerance=1e-9):
    return [close(row, rel=tolerance, abs=tolerance) for row in rows]


def cells(rows, column="n"):
    found = {(row["actual"], row["predicted"]): row[column] for row in rows}
    assert len(found) == len(rows)
    return found
