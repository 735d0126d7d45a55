import re

import pytest

from slotsmith.models.errors import InvalidInputError
from slotsmith.models.schema.dataset import Dataset
from slotsmith.models.schema.declarations import Declaration
from slotsmith.models.schema.examples import Example, Span
from slotsmith.models.schema.limits import UNLIMITED
from slotsmith.training.formats.paths import read_paths
from slotsmith.training.formats.rasa import export
from slotsmith.training.intake.collector import Collector
from slotsmith.training.intake.warnings import Warnings
from tests.samples import read, zipped

NLU = "nlu:\n- intent: go\n  examples: |\n    - to [Rome](city)\n- lookup: city\n  examples: |\n    - Oslo\n"
DOMAIN = "intents:\n- go\n- pick: {use_entities: []}\nentities:\n- city: {roles: [a]}\n"
CLUTTER = {
    "actions/actions.py": "print()",
    "actions/stock.json": '[{"text": "x", "price": 1}, 3]',
    "data/stories.yml": "stories:\n- story: one\n",
    "data/cities.json": "{not JSON",
    "docker-compose.yml": 'version: "3.4"\nservices: {}\n',
    "endpoints.yml": "nlu:\n  url: http://example.invalid\n",
    "deploy/values.yaml": "a: {{ b }}\n\t",
    "models/model.tar.gz": b"\x1f\x8b\xff",
    "README.md": "See [the docs](docs).",
    "tests/nlu.yml": NLU.replace("Rome", "Lima"),
}


def project(config, **files):
    _, collector = read(zipped({"config.yml": config, "domain.yml": DOMAIN, "data/nlu.yml": NLU} | files))
    return collector, "\n".join(collector.warnings.lines())


@pytest.mark.parametrize(
    "layout",
    [
        {"config.yml": "pipeline:\n", "domain.yml": DOMAIN, "data/nlu/a.yml": NLU},
        {"config.yaml": "\ufeffpolicies:\r\n", "domain.yml": DOMAIN.replace("\n", "\r\n"), "nlu.yml": NLU},
        {"config.yml": "pipeline: null", "domain/a.yml": DOMAIN, "domain/b.yml": "intents: [go]", "data/a.yml": NLU},
        {"configs/en.yml": "pipeline: []", "domain.yml": DOMAIN, "data/a.yml": NLU},
        {"config.yml": "pipeline:\nimports: [./a]", "a/domain.yml": DOMAIN, "a/data/a.yml": NLU},
    ],
    ids=["usual", "from Windows", "a domain in parts", "another config", "with imports"],
)
@pytest.mark.parametrize("root", ["", "repository/bot/"])
def test_a_root_is_read_whatever_else_it_holds(layout, root):
    files = {root + name: content for name, content in (layout | CLUTTER).items()}
    told, collector = read(zipped(files | {"package.json": "{}"}))
    assert (told, [example.text for example in collector.examples]) == ("rasa", ["to Rome"])
    rasa = collector.choices["rasa"]
    assert (rasa["intents"], rasa["entities"], rasa["fallback"]["threshold"]) == (["go", "pick"], ["city"], 0.3)
    report = "\n".join(collector.warnings.lines())
    assert "passed over (10)" in report and re.search(r"outside `data/`.*tests/nlu.yml", report)


def test_a_folder_and_its_files_by_name_give_the_same(tmp_path):
    files = {"config.yml": "pipeline:\n", "domain.yml": DOMAIN, "data/nlu.yml": NLU, "more.txt": "to [Bern](city)"}
    (tmp_path / "data").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    whole, named = (
        read_paths(each, None, Collector(UNLIMITED)) for each in ([tmp_path], [tmp_path / n for n in files])
    )
    assert whole.choices == named.choices != {} and (len(whole.examples), len(named.examples)) == (1, 2)


def test_the_report_names_every_component():
    customs = [f"custom.Part{number}" for number in range(7)]
    config = """language: de
pipeline:
- name: rasa.nlu.tokenizers.whitespace_tokenizer.WhitespaceTokenizer
- {name: DIETClassifier, entity_recognition: False}
- {name: RegexEntityExtractor, case_sensitive: true}
- {name: SpacyEntityExtractor, dimensions: [PERSON]}
- {name: DucklingEntityExtractor, dimensions: [number, credit-card-number], timezone: "${TZ}", locale: de_DE}
- {name: ResponseSelector, retrieval_intent: faq}
- {name: ResponseSelector, retrieval_intent: null}
- {name: FallbackClassifier, threshold: .7}
""" + "".join(f"- {{name: {name}, threshold: high}}\n" for name in customs)
    collector, report = project(config)
    assert re.search(
        r"are matched \(6\): WhitespaceTokenizer, DIETClassifier, .*Duckling.*FallbackClassifier\n", report
    )
    assert f"loses what they added (8): SpacyEntityExtractor, {', '.join(customs)}\n" in report
    assert (
        all(each in report for each in ("credit-card-number", "timezone: ${TZ}", "`multilingual`"))
        and "only digits" not in report
    )
    assert collector.choices["locale"] == "de-DE" and "timezone" not in collector.choices
    assert collector.choices["rasa"] == {
        "intents": ["go", "pick"],
        "entities": ["city"],
        "extractor": None,
        "synonyms": False,
        "regex_extractor": {"lookups": ["city"], "use_regexes": True, "case_sensitive": True},
        "dimensions": ["number"],
        "fallback": {"threshold": 0.7, "ambiguity_threshold": 0.1, "in_scope": 0.5},
        "selectors": ["faq", "default"],
        "responses": {},
    }


def test_a_lookup_of_no_entity_gives_a_bot_no_new_one():
    collector, report = project("pipeline:\n", **{"data/more.yml": "nlu:\n- lookup: dish\n  examples: |\n    - soup\n"})
    assert list(collector.declarations) == ["city"] and "mere hints" in report


def test_responses_past_the_limit_are_left_out_with_a_warning():
    collector, report = project("pipeline:\n", **{"data/r.yml": f"responses:\n  utter_a/b:\n  - text: {'x' * 10**6}"})
    assert collector.choices["rasa"]["responses"] == {} and "Responses of over" in report


def test_nlu_data_without_retrieval_intents_makes_no_choice():
    assert read(NLU)[1].choices == {}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"config.yml": "pipeline:\n- {name: FallbackClassifier, threshold: 70}"}, r"config.yml, pipeline\[0\]"),
        ({"config.yml": "pipeline:\n- epochs: 1"}, "has a `name`"),
        ({"config.yml": "pipeline: [a"}, "config.yml.*not valid YAML"),
        ({"config.yml": "pipeline:", "domain.yml": "intents: {a: b}"}, "domain.yml, intents"),
        ({"a/config.yml": "pipeline:", "b/config.yml": "pipeline:"}, "several Rasa projects here: a, b"),
    ],
)
def test_a_broken_project_is_refused_with_the_place(files, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(zipped(files | {"data/nlu.yml": NLU}))


def exported(examples, declarations=None):
    text = export.write(Dataset(examples, declarations or {}), warnings := Warnings())
    return text, "\n".join(warnings.lines())


def test_an_exported_lookup_and_regex_are_named_after_the_entity():
    declared = {f"city.{role}": Declaration({"Oslo": []}, ["[A-Z]{3}"], role=role) for role in ("from", "to")}
    example = Example("Rome Bern", (Span(0, 4, "city.from"), Span(5, 9, "city.to")), intent="go")
    text, warnings = exported([example], declared)
    assert re.findall(r"- (lookup|regex): (.*)", text) == [("lookup", '"city"'), ("regex", '"city"')]
    assert (text.count("Oslo"), read(text)[1].declarations, warnings) == (1, declared, "")


@pytest.mark.parametrize(("text", "start"), [("see [ Rome", 6), ("[a][b] Rome", 7), ("[a]Rome", 3)])
def test_an_example_that_rasa_would_misread_is_left_out(text, start):
    written, warnings = exported([Example(text, (Span(start, start + 4, "city"),), intent="go")])
    assert "Rome" not in written and "reads as markup" in warnings


@pytest.mark.parametrize("pattern", [r"\p{Lu}+", "a++", "(?>a)b", "[[:alpha:]]", "a(?i)b", "(?<=a+)b"])
def test_a_pattern_that_rasa_refuses_is_left_out(pattern):
    text, warnings = exported([], {"code": Declaration(patterns=[pattern, r"[+*]+\++"])})
    assert text.endswith("examples: |\n    - [+*]+\\++\n") and "Patterns left out" in warnings


def test_an_intent_is_written_with_at_most_one_slash():
    text, warnings = exported([Example("hi", intent=name) for name in ("a/b/c", "/d", "faq/e")])
    assert re.findall(r'intent: "(.*)"', text) == ["a/b_c", "_d", "faq/e"] and "for a slash" in warnings


def test_a_backslash_u_is_kept_from_rasas_expanding_it():
    example = Example(r"open C:\users", intent="go")
    text, warnings = exported([example])
    assert (text.isascii(), read(text)[1].examples, warnings) == (False, [example], "")


def test_an_inline_synonym_reaches_each_slot_with_its_value_or_its_words():
    lines = [
        '[NYC]{"entity": "city", "role": "to", "value": "New York"}',
        '[Oslo]{"entity": "city", "role": "from"}',
        "[New York](home) or [NYC](airport) or [red](colour)",
        "[NYC](team:Yankees)",
    ]
    declared = read("## intent:go\n" + "".join(f"- {line}\n" for line in lines[:3]))[1].declarations
    assert {slot: each.values for slot, each in declared.items()} == {
        slot: {"New York": ["NYC"]} for slot in ("city.to", "city.from", "home", "airport")
    }
    declared = read("## intent:go\n" + "".join(f"- {line}\n" for line in lines))[1].declarations
    assert (declared["team"].values, declared["city.to"].values) == ({"Yankees": ["NYC"]}, {"New York": ["NYC"]})
    assert declared["city.from"].values == {"New York": ["NYC"]}


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_the_responses_of_rasa_1_are_read(end):
    files = {
        "data/responses.md": "<!-- FAQ -->\n## a\n* faq/hours\n  - At nine - or ten\n\n##\n* faq/fee\n- None\n",
        "data/stories.md": '## b\n* go{"day": "1/2"}\n  - a_form\n* faq/hours\n  - respond_faq\n',
    }
    files = {name: text.replace("\n", end) for name, text in files.items()}
    collector, report = project("pipeline:\n- name: ResponseSelector", **files)
    assert collector.choices["rasa"]["responses"] == {
        "utter_faq/hours": [{"text": "At nine - or ten"}],
        "utter_faq/fee": [{"text": "None"}],
    }
    assert "passed over (1): data/stories.md" in report and "never given" not in report
    assert "never given" in project("pipeline: supervised_embeddings", **files)[1]


@pytest.mark.parametrize(
    "pipeline",
    [
        "supervised_embeddings",
        "pretrained_embeddings_spacy",
        "[{name: tokenizer_whitespace}, {name: ner_crf}, {name: ner_synonyms}, {name: intent_classifier_sklearn}]",
        "our_own",
    ],
)
def test_a_pipeline_of_rasa_1_gains_nothing(pipeline):
    collector, report = project(f"pipeline: {pipeline}")
    rasa = collector.choices["rasa"]
    assert (rasa["extractor"], rasa["synonyms"], rasa["fallback"], rasa["selectors"]) == (
        "CRFEntityExtractor",
        True,
        None,
        [],
    )
    assert "no pipeline" not in report and "not matched" not in report
    assert ("unknown name" in report) == (pipeline == "our_own")
