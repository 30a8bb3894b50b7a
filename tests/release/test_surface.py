"""The first promise: each released route, field, command, flag, setting and name is still there."""

import inspect
import json
import subprocess
import sys

import pytest
from django.core.management import get_commands, load_command_class
from django.utils.module_loading import import_string

from api.schema import api_schema
from golf import engine
from ops import cli
from tests.release.first import OPERATIONS, SCHEMA, SURFACE
from tests.support.environment import clean_environment

NOTE_SETTINGS_READ = """
import json, os
names, read = set(), type(os.environ).__getitem__
type(os.environ).__getitem__ = lambda environ, name: names.add(name) or read(environ, name)
import config.settings, config.celery, config.wsgi
print(json.dumps(list(names)))
"""


def resolved(node, document):
    if len(node.get("allOf", ())) == 1:
        return resolved(node["allOf"][0], document) | {"nullable": node.get("nullable", False)}
    if "$ref" in node:
        _, _, kind, name = node["$ref"].split("/")
        return resolved(document["components"][kind][name], document)
    return node


def assert_compatible(old, new, place, *, sent):
    """What a client sends may be loosened, and what it receives may be tightened."""
    old, new = resolved(old, SCHEMA), resolved(new, api_schema())
    assert (new.get("type"), new.get("format")) == (old.get("type"), old.get("format")), place
    strict, loose = (old, new) if sent else (new, old)
    assert set(strict.get("required", ())) >= set(loose.get("required", ())), place
    assert loose.get("nullable") or not strict.get("nullable"), place
    if not sent or "enum" in new:
        values = new.get("enum" if sent else "x-extensible-enum", ())
        assert set(values) >= set(old.get("enum", ())), place
    assert sent or "enum" not in new, f"{place} has a closed enum"
    for name, field in old.get("properties", {}).items():
        assert name in new["properties"], f"{place} lacks {name}"
        assert_compatible(field, new["properties"][name], f"{place}.{name}", sent=sent)
    for part in {"items", "additionalProperties"} & old.keys():
        assert_compatible(old[part], new[part], f"{place}[]", sent=sent)


def assert_bodies_compatible(old, new, place, *, sent):
    old, new = resolved(old, SCHEMA), resolved(new, api_schema())
    for media_type, body in old.get("content", {}).items():
        assert_compatible(body["schema"], new["content"][media_type]["schema"], place, sent=sent)


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_each_route_keeps_its_parameters_fields_and_error_codes(method, path):
    old, new = SCHEMA["paths"][path][method], api_schema()["paths"][path][method]
    assert new["operationId"] == old["operationId"]
    parameters = {parameter["name"]: parameter for parameter in new.get("parameters", ())}
    for parameter in old.get("parameters", ()):
        name = parameter["name"]
        assert_compatible(parameter["schema"], parameters.pop(name)["schema"], name, sent=True)
    assert not any(parameter.get("required") for parameter in parameters.values())
    body = new.get("requestBody", {})
    assert old.get("requestBody", {}).get("required") or not body.get("required")
    assert_bodies_compatible(old.get("requestBody", {}), body, "body", sent=True)
    for status, response in old["responses"].items():
        assert_bodies_compatible(response, new["responses"][status], status, sent=False)


@pytest.mark.parametrize(("name", "flags"), SURFACE["commands"].items())
def test_each_command_keeps_its_flags(name, flags):
    command = cli.main.get_command(None, name)
    assert {flag for parameter in command.params for flag in parameter.opts} >= set(flags)


@pytest.mark.parametrize(("name", "flags"), SURFACE["manage"].items())
def test_each_management_command_keeps_its_flags(name, flags):
    assert not get_commands()[name].startswith("django.")
    usage = load_command_class(get_commands()[name], name).create_parser("golf", name).format_help()
    assert [flag for flag in flags if flag not in usage] == []


def test_each_setting_is_still_read(tmp_path):
    command = [sys.executable, "-c", NOTE_SETTINGS_READ]
    printed = subprocess.check_output(command, env=clean_environment(GOLF_DATA_DIR=tmp_path))
    assert set(SURFACE["settings"]) - set(json.loads(printed)) == set()


def test_the_command_still_runs_as_the_config_module():
    assert b"Daily Golf" in subprocess.check_output([sys.executable, "-m", "config", "--help"])


@pytest.mark.parametrize("name", SURFACE["tasks"])
def test_each_task_keeps_its_name(name):
    assert import_string(name).name == name


@pytest.mark.parametrize(("name", "released"), SURFACE["engine"].items())
def test_the_engine_exports_each_name_with_its_members_and_parameters(name, released):
    assert name in engine.__all__
    value, kept = getattr(engine, name), len(released["parameters"])
    assert {*dir(value), *getattr(value, "__annotations__", ())} >= set(released["members"])
    if kept:
        parameters = list(inspect.signature(value).parameters.values())
        assert [parameter.name for parameter in parameters[:kept]] == released["parameters"]
        assert all(added.default is not added.empty for added in parameters[kept:])
