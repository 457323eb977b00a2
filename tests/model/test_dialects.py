"""A large schema stays within what each provider documents."""

import json

import pytest

from oracle.gm.model.dialects import fitted
from oracle.gm.model.endpoint import resolve
from oracle.gm.model.settings import ModelSettings
from tests.model.shapes import reply_schema

KEYWORDS = {"type", "enum", "description", "anyOf", "items", "$defs"}
KEYWORDS |= {"properties", "required", "additionalProperties"}


def fit(schema, provider, model="m"):
    return fitted(schema, resolve(ModelSettings(model, provider=provider)), model)


def parts(root, node=None):
    """Each part, wherever it is used. A schema that holds itself would never end."""
    node = root if node is None else node
    if "$ref" in node:
        assert len(node) == 1
        node = root["$defs"][node["$ref"].removeprefix("#/$defs/")]
    yield node
    items = [node["items"]] if "items" in node else []
    for inner in (*node.get("properties", {}).values(), *node.get("anyOf", ()), *items):
        yield from parts(root, inner)


def optional(schema):
    return sum(len(set(p["properties"]) - set(p["required"])) for p in objects(schema))


def objects(schema):
    return [part for part in parts(schema) if part.get("type") == "object"]


@pytest.mark.parametrize("provider", ["openai", "openrouter", "anthropic", "gemini", "llama.cpp"])
def test_every_provider_gets_plain_keywords_in_the_same_order(provider):
    given = reply_schema()
    schema = fit(given, provider)["schema"]
    assert given == reply_schema()
    assert all(set(part) <= KEYWORDS for part in parts(schema))
    assert all(part["additionalProperties"] is False for part in objects(schema))
    assert all("op" in p["required"] for p in objects(schema) if "op" in p["properties"])
    assert list(schema["properties"]) == ["changes", "roll", "prose"]
    # In three places, and once more inside each.
    assert sum(part.get("enum") == ["op3"] for part in parts(schema)) == 6


def test_openai_is_strict_and_is_told_the_defaults():
    described = fit(reply_schema(), "openai")
    assert described["strict"] and optional(described["schema"]) == 0
    assert 'Default: \\"few\\"' in json.dumps(described)


@pytest.mark.parametrize("provider", ["gemini", "ollama"])
def test_keys_stay_optional_where_they_may(provider):
    described = fit(reply_schema(), provider)
    assert not described["strict"] and described["schema"]["required"] == []


@pytest.mark.parametrize("nullable", [0, 1, 3, 5])
@pytest.mark.parametrize("where", [("anthropic", "claude"), ("openrouter", "anthropic/claude")])
def test_anthropics_limits_are_kept(nullable, where):
    schema = fit(reply_schema(nullable), *where)["schema"]
    assert sum("anyOf" in part for part in parts(schema)) <= 16 and optional(schema) <= 24
    assert schema["required"] == ["changes", "roll", "prose"]


@pytest.mark.parametrize(
    "value", [{"type": "object", "additionalProperties": {"type": "string"}}, {}]
)
def test_what_cannot_be_strict_is_loose_or_not_sent(value):
    schema = {"type": "object", "properties": {"ruling": value}}
    assert fit(schema, "anthropic") is None
    described = fit(schema, "openai")
    assert not described["strict"] and described["schema"]["properties"]["ruling"] == value


def test_a_schema_past_a_limit_is_not_strict():
    assert fit(reply_schema(17), "anthropic") is None
    many = {"type": "object", "properties": {"id": {"enum": list(range(1001))}}}
    assert not fit(many, "openai")["strict"]


def test_the_kind_comes_first_and_a_default_of_none_can_be_written():
    keys = {"price": {"type": "string", "default": None}, "op": {"const": "add", "default": "add"}}
    written = fit({"type": "object", "properties": keys}, "openai")["schema"]["properties"]
    assert list(written.items()) == [
        ("op", {"enum": ["add"]}),
        ("price", {"anyOf": [{"type": "string"}, {"type": "null"}]}),
    ]
