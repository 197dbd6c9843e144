"""A file's column once it is loaded as text, and the shapes that its values have."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from evalsql.connections.duckdb import Connector
from evalsql.embedded import literal
from evalsql.sources.files import File
from evalsql.sources.template import reading

_ISO_TIME = r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?"
_MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
_LEADING_GROUP = r"[+-]?[1-9]\d{0,2}"
# A value's shape is the first of these that it matches, or else `word`.
SHAPES = {
    "integer": r"0|-?[1-9]\d{0,17}",
    "date": r"\d{4}-\d\d-\d\d",
    "time": _ISO_TIME,
    "zoned time": _ISO_TIME + r" ?(Z|UTC|[+-]\d\d(:?\d\d)?)",
    # Leading zeros, or more digits than a number keeps.
    "code": r"[+-]?0\d+([.,]\d+)?|[+-]?\d{19,}",
    "point or thousands": _LEADING_GROUP + r"\.\d{3}",
    "comma or thousands": _LEADING_GROUP + r",\d{3}",
    "whole": r"(0|-?[1-9]\d{0,14})\.0",
    "no mark": r"[+-]?\d+([eE][+-]?\d+)?",
    "point": rf"[+-]?(\d+\.\d*|\.\d+)([eE][+-]?\d+)?|{_LEADING_GROUP}((,\d{{3}})+\.\d+|(,\d{{3}}){{2,}})",
    "comma": rf"[+-]?\d*,\d+([eE][+-]?\d+)?|{_LEADING_GROUP}((\.\d{{3}})+,\d+|(\.\d{{3}}){{2,}})",
    "boolean": "(?i)true|false",
    "yes or no": "(?i)yes|no",
    "local date": r"(\d{1,2}[/.-]\d{1,2}[/.-]\d{4}|\d{1,2}[/-]\d{1,2}[/-]\d\d|\d{4}[/.-]\d{1,2}[/.-]\d{1,2})([ T].*)?",
    "named month": rf"(\d{{1,2}}[ -]{_MONTH}[ -]\d{{2,4}}|{_MONTH} \d{{1,2}}, \d{{4}})( .*)?",
    # What R, Excel, pandas and database dumps write for no value. Among words, these may be words too.
    "no value": r"(?i)na|n/a|#n/a|<na>|null|nan|nat|\\n",
    "none": "None",
}
DOUBTFUL = {"point or thousands", "comma or thousands"}
NUMBERS = {"integer", "whole", "no mark", "point", "comma", *DOUBTFUL}


@dataclass
class Column:
    name: str
    roles: set[str]
    place: int
    source: File
    connection: Connector
    table: str
    # JSON's lists and objects keep their types.
    is_nested: bool
    # A summary's keys are as evalsql wrote them: no space is padding, and no word means a missing value.
    is_verbatim: bool
    # An example of each shape.
    shapes: dict[str, str] = field(default_factory=dict)
    is_padded: bool = False
    has_missing: bool = False
    has_comma: bool = False
    # Whether loading left some of its numbers as text.
    has_unparsed: bool = False
    # Why it stays text though every value is a number.
    kept_as_text: str | None = None

    def __post_init__(self) -> None:
        self.title = f"Column {self.name!r} of {self.source.name}"
        self.stored, self.number = f"text_{self.place}", f"number_{self.place}"
        self.is_label = bool(self.roles & {"key", "class"})
        self.is_measure = "number" in self.roles and not (self.is_nested or self.is_label or "time" in self.roles)
        self.missing = [*(self.source.missing or ()), *([] if self.is_verbatim else [""])]

    @property
    def text(self) -> str:
        is_clean = not (self.is_padded or self.has_missing)
        return self.stored if is_clean else reading().cleaned(self.stored, self.missing, self.is_padded)

    @property
    def present_text(self) -> str:
        """The text, where a word for no value is taken at its word."""
        return f"case when not {self.matches('no value', 'none')} then {self.text} end"

    @property
    def kinds(self) -> set[str]:
        """The shapes, without those that mean no value beside numbers, booleans or dates."""
        return set(self.shapes) - {"no value", "none"}

    def has_only(self, kinds: set[str]) -> bool:
        return bool(self.kinds) and self.kinds <= kinds

    def matches(self, *shapes: str) -> str:
        return f"regexp_full_match({self.text}, {literal('|'.join(f'(?:{SHAPES[shape]})' for shape in shapes))})"

    def cast(self, kind: str) -> str:
        return f"try_cast({self.text} as {kind})"

    def ask(self, aggregate: str, where: str = "true") -> object:
        """An aggregate over the column's distinct texts."""
        texts = f"with texts as materialized (select distinct {self.text} as {self.stored} from {self.table})"
        return self.connection.fetch(f"{texts} select {aggregate} from texts where {where}")[0][0]

    def tells_apart(self, value: str, where: str = "true") -> bool:
        """Whether different texts keep different values."""
        return bool(self.ask(f"count(distinct {value}) = count({value})", where))

    def first_unread(self, value: str) -> object:
        """A text, if there is one, that would turn into NULL."""
        return self.ask(f"min({self.present_text})", f"({value}) is null")


def survey(columns: Sequence[Column], *, is_json: bool) -> None:
    """Find the shapes of all the columns' values, in one query."""
    found = columns[0].connection.fetch(reading().survey(columns, SHAPES)) if columns else []
    for place, shape, example, is_padded, has_comma, has_unparsed in found:
        column = columns[place]
        column.is_padded |= is_padded
        column.has_missing |= shape is None
        column.has_comma |= has_comma
        column.has_unparsed |= has_unparsed and shape is not None
        # None is often a class or a setting. So may NA be, where the user or the format has its own null.
        has_own_null = column.source.missing is not None or (is_json and example != "NaN")
        is_word = column.is_verbatim or (column.is_label and (shape == "none" or has_own_null))
        if shape:
            column.shapes["word" if is_word and shape in ("none", "no value") else shape] = example
