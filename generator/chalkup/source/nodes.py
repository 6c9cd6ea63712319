"""YAML values as typed, with their places. The reader of each key decides its type."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from chalkup.source.faults import Fault, Report, quote, suggest
from chalkup.source.text import Excerpt, Span

FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Node(Struct):
    span: Span

    def scalar(self) -> "Scalar":
        if isinstance(self, Scalar):
            return self
        hint = "if this is text, put it in single quotes"
        raise Fault("a single value goes here, not a list or a set of keys", hint, self.span)

    def mapping(self, example: str = "key: value") -> "Mapping":
        if isinstance(self, Mapping):
            return self
        if isinstance(self, Scalar) and not self.text:
            return Mapping(self.span, {}, {})
        raise Fault("keys with values go here", f"such as `{example}`", self.span)

    def items(self) -> list["Node"]:
        """A list, of which a single item may stand alone."""
        if isinstance(self, Sequence):
            return self.nodes
        return [] if isinstance(self, Scalar) and not self.text else [self]

    def flag(self) -> bool:
        text = self.scalar().text
        if text.lower() not in FLAGS:
            raise Fault(f"{quote(text)} is neither `true` nor `false`", "", self.span)
        return FLAGS[text.lower()]

    def one_of(self, choices: Collection[str], what: str) -> str:
        text = self.scalar().text
        if text not in choices:
            raise Fault(f"{quote(text)} is not {what}", suggest(text, choices), self.span)
        return text

    def scalars(self) -> Iterator["Scalar"]:
        if isinstance(self, Scalar):
            yield self
        else:
            for child in self.values.values() if isinstance(self, Mapping) else self.items():
                yield from child.scalars()


class Scalar(Node):
    excerpt: Excerpt
    quoted: bool = False

    @property
    def text(self) -> str:
        return self.excerpt.text


class Sequence(Node):
    nodes: list[Node]


class Mapping(Node):
    values: dict[str, Node]
    keys: dict[str, Scalar]

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def __getitem__(self, key: str) -> Node:
        if key not in self.values:
            raise Fault(f"`{key}` is missing", f"add `{key}: …`", self.span)
        return self.values[key]

    def get(self, key: str) -> Node | None:
        return self.values.get(key)

    def list_at(self, key: str) -> list[Node]:
        return self.values[key].items() if key in self.values else []

    def texts_at(self, key: str) -> list[Excerpt]:
        return [node.scalar().excerpt for node in self.list_at(key)]

    def entries_at(self, key: str) -> list[tuple[Scalar, Node]]:
        return self.values[key].mapping().entries() if key in self.values else []

    def entries(self) -> list[tuple[Scalar, Node]]:
        return [(self.keys[key], value) for key, value in self.values.items()]

    def only(self, wanted: Collection[str]) -> "Mapping":
        values = {key: value for key, value in self.values.items() if key in wanted}
        return Mapping(self.span, values, {key: self.keys[key] for key in values})

    def over(self, base: "Mapping") -> "Mapping":
        return Mapping(self.span, base.values | self.values, base.keys | self.keys)

    def allow(self, known: Collection[str], report: Report) -> bool:
        """Report each unknown key, and say whether there were none."""
        unknown = [key for key in self.values if key not in known]
        for key in unknown:
            hint = "put a space after the colon" if ":" in key else suggest(key, known)
            report.add(Fault(f"unknown key {quote(key)}", hint), self.keys[key].span)
        return not unknown
