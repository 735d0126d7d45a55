"""The `conll` format: a token a line with its tag last, in BIO, IOB1, BILOU or BIOES."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from models.errors import InvalidInputError, quote
from models.schema.collector import Collector
from models.schema.dataset import Dataset
from models.schema.examples import Example, Span
from models.schema.markup import ANY_MARKUP
from models.schema.warnings import Warnings
from models.text.tokens import ANY_WORD
from training.formats.document import Document
from training.formats.markup_lines import on_one_line

_TAG = re.compile(r"O|([BILUES])[-_](.+)", re.IGNORECASE)
_COMMENT = re.compile(r"# ?([\w.-]+) ?[=:] ?(.*)")


@dataclass
class _Block:
    comments: dict[str, str] = field(default_factory=dict)
    rows: list[tuple[int, list[str]]] = field(default_factory=list)  # Each with its line.


def fits(document: Document) -> bool:
    if document.looks_like_json:
        return False
    rows = [row for block in islice(_blocks(document.text[:50_000]), 50) for _, row in block.rows]
    tags = [row[-1].upper() for row in rows if len(row) > 1 and _TAG.fullmatch(row[-1])]
    # Sentences can end in "e-mail" or "u-turn", and a token can be "</3".
    marked_up = "O" not in tags and any(ANY_MARKUP.search(" ".join(row)) for row in rows)
    return len(tags) > 0.7 * len(rows) and not marked_up


def read(document: Document, collector: Collector) -> None:
    blocks = collector.counted(_blocks(document.text))
    # Some files number the tokens in their first column.
    numbered = all(len(row) > 2 and row[0] == str(n) for block in blocks for n, (_, row) in enumerate(block.rows, 1))
    for block in blocks:
        tagged = []
        for line, row in block.rows:
            if len(row) > 1 and (tag := _TAG.fullmatch(row[-1])):
                tagged.append((row[1 if numbered else 0], (tag[1] or "O").upper(), tag[2]))
            else:
                with collector.at(f"line {line}"):
                    detail = f"{quote(' '.join(row))} is not a token and then a tag such as O, B-city or I-city."
                    raise InvalidInputError("invalid_tag", detail)
        if len(tagged) == len(block.rows):
            with collector.at(f"line {block.rows[0][0]}"):
                text = block.comments.get("text") or " ".join(token for token, _, _ in tagged)
                collector.add(Example(text, _spans(text, tagged), intent=block.comments.get("intent") or None))


def write(dataset: Dataset, warnings: Warnings) -> str:
    warnings.lost(dataset, kept=["intents"])
    lines = []
    for example in (on_one_line(example, warnings) for example in dataset.examples):
        lines.append(f"# text = {example.text}")
        if example.intent is not None:
            lines.append(f"# intent = {example.intent}")
        for text, slot in example.pieces():
            for index, word in enumerate(ANY_WORD.findall(text)):
                lines.append(f"{word}\t{'I' if index else 'B'}-{slot}" if slot else f"{word}\tO")
        lines.append("")
    return "\n".join(lines)


def _blocks(text: str) -> Iterator[_Block]:
    block = _Block()
    for number, found in enumerate(re.finditer(r"^.*", text + "\n", re.MULTILINE), 1):
        line = found[0].strip()
        row = [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()
        if not line or line.startswith("-DOCSTART-"):
            if block.rows:
                yield block
                block = _Block()
        elif not block.rows and (comment := _COMMENT.fullmatch(line)):
            block.comments[comment[1].lower()] = comment[2]
        elif not line.startswith("#") or (len(row) > 1 and _TAG.fullmatch(row[-1])):
            block.rows.append((number, row))


def _spans(text: str, tagged: Sequence[tuple[str, str, str]]) -> tuple[Span, ...]:
    spans: list[Span] = []
    end, open_slot = 0, None
    for token, kind, slot in tagged:
        if (start := text.find(token, end)) < 0:
            raise InvalidInputError("invalid_value", f"The token {quote(token)} is not in `# text`. Make them agree.")
        end = start + len(token)
        if kind in "ILE" and slot == open_slot:
            spans[-1] = spans[-1]._replace(end=end)
        elif kind != "O":
            spans.append(Span(start, end, slot))
        open_slot = slot if kind in "BI" else None
    return tuple(spans)
