"""The OpenAPI description, arranged for a page that needs neither scripts nor a network."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


@dataclass
class Entry:
    name: str
    type: str
    is_required: bool
    description: str


@dataclass
class Call:
    method: str
    path: str
    summary: str
    description: str
    parameters: list[Entry]
    returns: str


def calls_of(openapi: Json) -> Iterator[Call]:
    for path, methods in openapi["paths"].items():
        for method, call in methods.items():
            parameters = [_entry(p["name"], p["schema"], p["required"]) for p in call["parameters"]]
            for body in call.get("requestBody", {}).get("content", {}).values():
                parameters += _entries(body["schema"])
            success = call["responses"][min(call["responses"])]["content"]["application/json"]["schema"]
            yield Call(
                method.upper(), path, call["summary"], call.get("description", ""), parameters, _type(success)
            )


def objects_of(openapi: Json) -> dict[str, list[Entry]]:
    return {name: _entries(schema) for name, schema in sorted(openapi["components"]["schemas"].items())}


def _entries(schema: Json) -> list[Entry]:
    return [
        _entry(name, field, name in schema.get("required", ()))
        for name, field in schema["properties"].items()
    ]


def _entry(name: str, schema: Json, is_required: bool) -> Entry:
    default = f"Default: {schema['default']}." if "default" in schema else ""
    return Entry(name, _type(schema), is_required, f"{schema.get('description', '')} {default}".strip())


def _type(schema: Json) -> str:
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(schema["enum"])
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    return schema.get("$ref", "").rpartition("/")[2] or schema.get("format") or schema["type"]
