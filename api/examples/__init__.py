"""The schema's examples: a file for each operation, with a request and the answer that it got.

`RECORD_EXAMPLES=1 pytest tests/api/test_routes.py` writes those that are missing or out of date.
"""

import json
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


def file_of(operation: dict[str, Any]) -> Path:
    return FOLDER / f"{operation['operationId']}.json"


def add_examples(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    for operations in result["paths"].values():
        for operation in operations.values():
            if file_of(operation).exists():
                _add(json.loads(file_of(operation).read_bytes()), operation)
    return result


def _add(example: dict[str, Any], operation: dict[str, Any]) -> None:
    for parameter in operation.get("parameters", ()):
        if parameter["name"] in example["parameters"]:
            parameter["example"] = example["parameters"][parameter["name"]]
    for body, value in (
        (operation.get("requestBody", {}), example["request"]),
        (operation["responses"].get(str(example["status"]), {}), example["response"]),
    ):
        for media in body.get("content", {}).values():
            media["example"] = value
    if example["response"] is None:
        line = f"For example, `{example['line']}` answers {example['status']}."
        operation["description"] += f" {line}"
