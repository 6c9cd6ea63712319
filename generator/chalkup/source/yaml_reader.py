"""YAML to located nodes. Nothing is retyped, so `1.10`, `no` and `1:30` keep their spelling."""

import re
from typing import Any

import yaml

from chalkup.source import limits
from chalkup.source.commas import refuse_split_numbers
from chalkup.source.faults import SINGLE_QUOTES, Fault, quote, too_deeply_nested
from chalkup.source.nodes import Mapping, Node, Scalar, Sequence
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, Line, Span, printable
from chalkup.source.yaml_shield import ShapeOf, shield

TEX_ESCAPE = regex(r"(?<!\\)(?:\\\\)*(\\(?!u[\dA-Fa-f]{4}|U[\dA-Fa-f]{8})[A-Za-z]+)")
# YAML ends a line at these separators too, and a pasted no-break space is meant as a space.
ODD_SPACES = regex("[\u2028\u2029\ufeff\xa0]")


def read_yaml(excerpt: Excerpt, shape_of: ShapeOf) -> Mapping:
    reader = _Reader(excerpt, shape_of)
    try:
        return reader.document().mapping()
    except yaml.MarkedYAMLError as error:
        raise reader.explain(error) from None


class _Reader:
    """Builds nodes from the parser's events, where depth and aliases can be counted."""

    def __init__(self, excerpt: Excerpt, shape_of: ShapeOf) -> None:
        self.excerpt = excerpt
        shielded = shield(ODD_SPACES.sub(" ", excerpt.text), shape_of)
        self.next_event: Any = yaml.CBaseLoader(shielded).get_event
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.size = 0
        self.aliased = 0

    def document(self) -> Node:
        self.next_event()
        if isinstance(self.next_event(), yaml.StreamEndEvent):
            return Mapping(self.excerpt.span(), {}, {})
        root = self.node(self.next_event(), 0)
        self.next_event()
        if not isinstance(extra := self.next_event(), yaml.StreamEndEvent):
            raise Fault("a second YAML document starts here", "remove the `---`", self.span(extra))
        return root

    def span(self, event: Any) -> Span:
        return self.excerpt.span(event.start_mark.index, event.end_mark.index)

    def node(self, event: Any, depth: int) -> Node:
        start, end, kind = event.start_mark.index, event.end_mark.index, type(event)
        span, size_before = self.excerpt.span(start, end), self.size
        if kind is yaml.AliasEvent:
            return self.alias(event.anchor or "", span)
        if depth > limits.NESTING:
            raise too_deeply_nested(span)
        if event.tag:
            raise Fault("YAML reads `!` as the start of a tag", "put the text in quotes", span)
        self.size += 1
        node: Node
        if kind is yaml.ScalarEvent:
            node = Scalar(span, self.text_of(event, start, end), bool(event.style))
        elif kind is yaml.SequenceStartEvent:
            node = Sequence(span, [])
            while type(item := self.next_event()) is not yaml.SequenceEndEvent:
                node.nodes.append(self.node(item, depth + 1))
            if len(node.nodes) > 1:
                self.check_commas(node.nodes)
        else:
            node = self.mapping(span, depth)
        if event.anchor:
            self.anchors[event.anchor] = node, self.size - size_before
        return node

    def alias(self, name: str, span: Span) -> Node:
        if name not in self.anchors:
            raise Fault(f"no anchor `&{name}` comes before this", "put text in quotes", span)
        node, size = self.anchors[name]
        self.size += size
        self.aliased += size
        if self.aliased > limits.YAML_ALIASED_VALUES:
            most = f"{limits.YAML_ALIASED_VALUES:,}"
            raise Fault(f"aliases repeat more than the limit of {most} values", "", span)
        return node

    def mapping(self, span: Span, depth: int) -> Mapping:
        mapping, base = Mapping(span, {}, {}), None
        while type(event := self.next_event()) is not yaml.MappingEndEvent:
            key = self.node(event, depth + 1)
            if not isinstance(key, Scalar):
                hint = "write an expression without braces, and put text in single quotes"
                raise Fault("YAML reads this as keys inside a key", hint, span)
            if (name := key.text) in mapping.keys:
                hint = f"it is on line {mapping.keys[name].span.line} too; keep one"
                raise Fault(f"the key {quote(name)} is repeated", hint, key.span)
            value = self.node(self.next_event(), depth + 1)
            if name[:1].isdigit() and not value.items() and mapping.values:  # {a: 1,500}
                self.check_commas([next(reversed(mapping.values.values())), key], is_sure=True)
            if name == "<<":
                base = value.mapping()
            else:
                mapping.keys[name], mapping.values[name] = key, value
        return mapping.over(base) if base and base.values else mapping

    def check_commas(self, items: list[Node], is_sure: bool = False) -> None:
        source = self.excerpt.source
        try:
            refuse_split_numbers(source.text, [item.span[1:] for item in items], is_sure)
        except Fault as fault:
            raise fault.at(Span(source, *fault.within or (0, 0))) from None

    def text_of(self, event: Any, start: int, end: int) -> Excerpt:
        if event.anchor:
            start = min(end, self.excerpt.text.index(event.anchor, start) + len(event.anchor) + 1)
        typed = self.excerpt.cut(start, end)
        if not event.style:
            return _folded(typed) if "\n" in typed.text else typed
        if event.style == '"' and (escape := TEX_ESCAPE.search(typed.text)):
            line_break = escape[1].startswith(r"\n") and not re.search(r"[${}]", typed.text)
            if not line_break:
                message = f"inside double quotes, YAML turns {quote(escape[1])} into something else"
                raise Fault(message, SINGLE_QUOTES, typed.span(*escape.span(1)))
        return _aligned(printable(event.value).rstrip("\n"), typed)

    def explain(self, error: Any) -> Fault:
        problem, text = str(error.problem), self.excerpt.text
        unclosed = "end of stream" in problem or "expected ':'" in problem or "',' or" in problem
        mark = error.context_mark if unclosed and error.context_mark else error.problem_mark
        at = min(mark.index, len(text))
        line = text[text.rfind("\n", 0, at) + 1 :].partition("\n")[0]
        key, _, value = line.strip().partition(": ")
        if "escape" in problem or "hexdecimal" in problem:
            hint = SINGLE_QUOTES
        elif line.lstrip(" ").startswith("\t"):
            hint = "indent with spaces, not tabs"
        elif "',' or" in problem:
            hint = "close the bracket; inside brackets, quote any value that holds [ ] { } , or #"
        elif "mapping values" in problem and ": " in value:
            hint = f"""quote the value: {key}: '{value.replace("'", "''")}'"""
        else:
            hint = "check the indentation, the space after each colon, and that quotes are closed"
        return Fault(f"this is not valid YAML: {problem}", hint, self.excerpt.span(at, at + 1))


def _folded(typed: Excerpt) -> Excerpt:
    """An unquoted value that runs over several lines."""
    lines = (
        Line(line.text.strip(), line.origin + len(line.text) - len(line.text.lstrip()))
        for line in typed.lines()
    )
    folded = Excerpt.of_lines(typed.source, lines)
    folded.text = re.sub(r"(?<!\n)\n(?!\n)", " ", folded.text)
    return folded


def _aligned(value: str, typed: Excerpt) -> Excerpt:
    """A quoted or block value, with each word traced to where it was typed."""
    starts, origins, cursor = [0], [typed.origin(min(1, len(typed.text)))], 1
    for word in re.finditer(r"\S+", value):
        if (found := typed.text.find(word[0], cursor, cursor + 200 + len(word[0]))) >= 0:
            starts.append(word.start())
            origins.append(typed.origin(found))
            cursor = found + len(word[0])
    return Excerpt(value, typed.source, starts, origins)
