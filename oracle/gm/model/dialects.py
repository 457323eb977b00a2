"""A JSON schema, as pydantic writes it, in the form that each provider documents."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from oracle.gm.model.endpoint import Endpoint

Schema = dict[str, Any]

_KEPT = ("type", "enum", "description")
_LONGEST_BOUND = 1000
"""llama.cpp builds no grammar for a much longer one."""
_OPENAI_DEPTH, _OPENAI_KEYS, _OPENAI_OPTIONS = 10, 5000, 1000
_ANTHROPIC_OPTIONAL, _ANTHROPIC_UNIONS = 24, 16
_NULL = {"type": "null"}


def fitted(schema: Mapping[str, Any], endpoint: Endpoint, model: str) -> Schema | None:
    """The `json_schema` of a request, or None if the provider takes no form of it.

    Bounds and patterns are left out, so the reply must still be validated.
    """
    maker = model.partition("/")[0] if endpoint.provider == "openrouter" else endpoint.provider
    loose = _Rewriter(schema, bounded=not endpoint.hosted, require_all=False).schema
    whole = _Rewriter(schema, bounded=not endpoint.hosted, require_all=True).schema
    if maker == "anthropic":
        return _named(whole, strict=True) if _is_closed(whole) and _trade_unions(whole) else None
    # Only OpenAI's strict mode, which other services copy, wants every key written out.
    wants_all = endpoint.hosted and maker not in ("gemini", "google")
    if (wants_all or loose == whole) and _is_closed(whole) and _suits_openai(whole):
        return _named(whole, strict=True)
    return _named(loose, strict=False)


def _named(schema: Schema, *, strict: bool) -> Schema:
    return {"name": "answer", "strict": strict, "schema": schema}


class _Rewriter:
    """Keeps to the keywords that every provider takes. What holds itself does so once."""

    def __init__(self, source: Mapping[str, Any], *, bounded: bool, require_all: bool) -> None:
        self._given, self._bounded, self._require_all = (
            source.get("$defs", {}),
            bounded,
            require_all,
        )
        self._definitions: dict[str, Schema] = {}
        self.schema = self._node(self._target(source), ())
        if self._definitions:
            self.schema["$defs"] = self._definitions

    def _target(self, node: Mapping[str, Any]) -> Any:
        return self._given[_name(node)] if "$ref" in node else node

    def _node(self, node: Mapping[str, Any], inside: tuple[int, ...]) -> Schema:
        if "$ref" in node:
            name, body = _name(node), self._node(self._target(node), inside)
            while self._definitions.setdefault(name, body) != body:
                name += "_"
            return {"$ref": f"#/$defs/{name}"}
        new = {key: node[key] for key in _KEPT if key in node}
        if "const" in node:
            new["enum"] = [node["const"]]
        if self._bounded and node.get("maxLength", _LONGEST_BOUND + 1) <= _LONGEST_BOUND:
            new["maxLength"] = node["maxLength"]
        if choices := node.get("anyOf") or node.get("oneOf"):
            made = [self._node(choice, inside) for choice in choices]
            new["anyOf"] = [each for choice in made for each in choice.get("anyOf", [choice])]
        if isinstance(node.get("items"), dict):
            new["items"] = self._node(node["items"], inside)
        if "properties" in node:
            new |= self._object(node, inside)
        elif isinstance(values := node.get("additionalProperties"), dict):
            new["additionalProperties"] = self._node(values, inside)
        return new

    def _object(self, node: Mapping[str, Any], inside: tuple[int, ...]) -> Schema:
        properties, required = {}, []
        # Keys are written in order, so the one that names the kind comes before those it decides.
        for key, part in sorted(node["properties"].items(), key=lambda it: "const" not in it[1]):
            if id(part) not in inside:
                new = self._node(part, (*inside, id(part)))
                needed = key in node.get("required", ()) or "const" in part
                properties[key] = new if needed or not self._require_all else _spelled(new, part)
                required += [key] * (needed or self._require_all)
        return {"properties": properties, "required": required, "additionalProperties": False}


def _spelled(new: Schema, given: Mapping[str, Any]) -> Schema:
    """An optional key that must now be written, with a way to write its default."""
    if "default" not in given or ("$ref" in new and given["default"] is not None):
        return new
    if given["default"] is None:
        return _Omissible(new if _NULL in new.get("anyOf", ()) else {"anyOf": [new, _NULL]})
    usual = f"Default: {json.dumps(given['default'], ensure_ascii=False)}"
    return {**new, "description": f"{new.get('description', '')} {usual}".lstrip()}


class _Omissible(Schema):
    """A key for which null means the same as leaving it out."""


def _name(reference: Mapping[str, Any]) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _nodes(
    root: Schema, node: Schema | None = None, depth: int = 0
) -> Iterator[tuple[Schema, int]]:
    """Every part, once for each place in which it is used, with the objects around it counted."""
    node = root if node is None else node
    node = root["$defs"][_name(node)] if "$ref" in node else node
    depth += "properties" in node
    yield node, depth
    items = [node["items"]] if "items" in node else []
    for inner in (*node.get("properties", {}).values(), *node.get("anyOf", ()), *items):
        yield from _nodes(root, inner, depth)


def _is_closed(schema: Schema) -> bool:
    """Every value has a type, and every object names its keys."""
    needs = {"object": "properties", "array": "items"}
    return all(
        node.keys() & {"type", "enum", "anyOf"}
        and all(key in node for kind, key in needs.items() if node.get("type") == kind)
        for node, _ in _nodes(schema)
    )


def _suits_openai(schema: Schema) -> bool:
    nodes = {id(node): node for node, _ in _nodes(schema)}.values()
    return (
        max(depth for _, depth in _nodes(schema)) <= _OPENAI_DEPTH
        and sum(len(node.get("properties", ())) for node in nodes) <= _OPENAI_KEYS
        and sum(len(node.get("enum", ())) for node in nodes) <= _OPENAI_OPTIONS
    )


def _trade_unions(schema: Schema) -> bool:
    """Turns keys that may be null into optional ones until both of Anthropic's limits are met.

    Returns whether they are. The outermost keys stay, since optional keys are written last.
    """

    def unions() -> int:
        return sum("anyOf" in n or isinstance(n.get("type"), list) for n, _ in _nodes(schema))

    for node in schema.get("$defs", {}).values():
        for key, part in node.get("properties", {}).items():
            others = [choice for choice in part.get("anyOf", ()) if choice != _NULL]
            if isinstance(part, _Omissible) and len(others) == 1 and unions() > _ANTHROPIC_UNIONS:
                node["properties"][key] = others[0]
                node["required"].remove(key)
    optional = sum(
        len(node.get("properties", ())) - len(node.get("required", ()))
        for node, _ in _nodes(schema)
    )
    return unions() <= _ANTHROPIC_UNIONS and optional <= _ANTHROPIC_OPTIONAL
