"""What a list forgives, and what it does not."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.taggers import resources, trained
from models.crf.tags import TagSet
from models.lists.lexicon import Lexicon
from models.schema.dataset import Dataset
from models.schema.declarations import Declaration
from models.text.features import attributes_of
from models.text.tokens import tokenize
from tests.samples import EVERY_ENGINE, TRIPS, parsed
from tests.training.bots import slots

LISTED = [
    *("coke", "tea", "pepperoni", "anchovy", "sandwich", "olives", "latte", "jalapeño", "cafe mocha", "news"),
    *("Dublin", "Leeds", "LHR", "QWERTY", "A320", "12345678", "Carlton", "Charlton"),
]


@cache
def lexicon(*lines, **more):
    dataset = Dataset(parsed(lines), {"item": Declaration({value: [] for value in LISTED}, **more)})
    return Lexicon.of(dataset, TagSet(["item"]), resources().pack.word_classes.keys)


def matched(chosen, text):
    rows = chosen.matches(text, tokens := tokenize(text), attributes_of(tokens)).rows.tolist()
    words = [text[tokens.bounds[first][0] : tokens.bounds[last][1]] for first, last, _, _ in rows]
    return [chosen.value(row[3]) if row[3] >= 0 else each for row, each in zip(rows, words, strict=True)]


FORGIVEN = {
    "cokes": "coke",
    "TEAS": "tea",
    "anchovies": "anchovy",
    "sandwiches": "sandwich",
    "olive": "olives",
    "peperoni": "pepperoni",
    "pepperonni": "pepperoni",
    "pepperomi": "pepperoni",
    "pepperoin": "pepperoni",
    "lattte": "latte",
    "peperonis": "pepperoni",
    "Dubiln": "Dublin",
    "jalapeno": "jalapeño",
    "jalapenos": "jalapeño",
    "Café Mochas": "cafe mocha",
}


@pytest.mark.parametrize(("typed", "listed"), FORGIVEN.items())
def test_a_plural_a_slip_or_an_accent_gives_the_listed_value_unless_the_list_is_exact(typed, listed):
    assert matched(lexicon(), f"two {typed}, please") == [listed]
    assert matched(lexicon(exact=True), typed) == []


@pytest.mark.parametrize(
    "typed",
    [
        *("cake", "cok", "tee"),  # Short words.
        *("LHRs", "QWERTZ", "A321", "12345679"),  # Codes.
        *("late", "latter", "leads", "new"),  # Words of their own.
        *("Lublin", "peperonni", "Cahrlton"),  # The first letter, two slips, or either of two.
    ],
)
def test_other_words_match_nothing(typed):
    assert matched(lexicon(), typed) == []


@given(st.text(max_size=20) | st.text("aeilopsty ñ", max_size=40))
def test_any_text_can_be_matched(text):
    assert set(matched(lexicon(), text)) <= set(LISTED)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("81652L407", []), ("X5L", []), ("AB1234", []), ("5L", ["5L"]), ("code1234", ["1234"]), ("2cokes", ["coke"])],
)
def test_no_match_is_part_of_a_code(text, expected):
    assert matched(lexicon(patterns=(r"\d+ ?L", r"\d{4}")), text) == expected


def test_a_slot_that_is_labelled_inside_codes_matches_there():
    assert matched(lexicon("flight BA[2490](item)", patterns=(r"\d{4}",)), "AB1234") == ["1234"]


@pytest.mark.parametrize("engine", EVERY_ENGINE)
def test_small_talk_never_teaches_against_a_list(engine):
    tagger = trained(engine, parsed(TRIPS), {"answer": Declaration({"yes": [], "no": []})})
    assert slots(tagger, "yes please") == [("answer", "yes")]


@pytest.mark.parametrize("engine", EVERY_ENGINE)
def test_context_says_whose_a_value_of_two_lists_is(engine):
    lines = [
        *("my first name is [Ada](first)", "my surname is [Stone](last)", "the last name is [Reed](last)"),
        *("hello there", "my family name is [Hart](last)."),
        *("call me [Tom](first)", "first name [Ivy](first), last name [Frost](last)", "I am [Max](first) [Hart](last)"),
    ]
    lists = {"first": ["Ada", "Tom", "Morgan", "Ivy", "Max"], "last": ["Stone", "Reed", "Morgan", "Frost", "Hart"]}
    declared = {slot: Declaration({name: [] for name in names}) for slot, names in lists.items()}
    tagger = trained(engine, parsed(lines), declared)
    assert slots(tagger, "my surname is Morgan!") == [("last", "Morgan")]
    assert slots(tagger, "call me Morgan!") == [("first", "Morgan")]
