import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.schema.checks import checked
from models.schema.dataset import Dataset
from models.schema.declarations import Declaration
from models.schema.examples import Example
from models.schema.warnings import Warnings
from tests.samples import TRIPS, parsed, read
from training.formats.registry import WRITERS

AWKWARD = st.text(st.sampled_from("ab é成🎉[]()<>/:{}\"'\\=,;#-+@|\t\n"), max_size=8)
NAMES = st.sampled_from(["city", "from.city", "Hier9::date", "出发地", "a b", "x(y)", "no", "=1"])
PHRASES = AWKWARD.map(str.strip).filter(bool)
DECLARATIONS = st.dictionaries(
    NAMES, st.builds(Declaration, st.dictionaries(PHRASES, st.just([]), min_size=1)), max_size=1
)


@st.composite
def examples(draw):
    pieces = draw(st.lists(st.tuples(AWKWARD, st.none() | NAMES), max_size=4))
    example = Example.joined([*pieces, ("w", None)], draw(st.just([]) | st.lists(NAMES, max_size=1)))
    return checked(replace(example, intent=draw(st.none() | NAMES)), 10_000)


@pytest.mark.parametrize("format_name", WRITERS)
@given(written=st.lists(examples(), min_size=1, max_size=2), declarations=st.just({}) | DECLARATIONS)
def test_export_then_import_loses_nothing_without_a_warning(format_name, written, declarations):
    warnings = Warnings()
    text = WRITERS[format_name].write(Dataset(written, declarations), warnings)
    assert not (format_name == "slotsmith" and warnings.lines())
    if not warnings.lines():
        collector = read(text, format_name)[1]
        assert (set(collector.examples), collector.declarations) == (set(written), declarations)


@pytest.mark.parametrize("format_name", WRITERS)
def test_ordinary_examples_come_back_from_a_format_that_is_told_by_content(format_name):
    written = [replace(example, intent=None if format_name == "markup" else "book") for example in parsed(TRIPS)]
    told, collector = read(WRITERS[format_name].write(Dataset(written), warnings := Warnings()))
    assert (told, collector.examples, warnings.lines()) == (format_name, written, [])


def test_no_exported_cell_is_a_formula():
    written = [Example(text, intent=text) for text in ("=1+1", "+47 22", "-5 degrees", "@home", "'=x")]
    text = WRITERS["csv"].write(Dataset(written), Warnings())
    assert all(cell[0] == "'" for row in list(csv.reader(io.StringIO(text)))[1:] for cell in row)
    assert read(text)[1].examples == written
