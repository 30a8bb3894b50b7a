"""Each operation in the OpenAPI schema names the scope that its view asks of a token."""

from typing import Any

from drf_spectacular.openapi import AutoSchema

from accounts.scopes import scope_needed


class ScopedSchema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is None:
            return None
        scope, ways_in = str(scope_needed(self.view, self.method)), operation.get("security", [])
        if not any(ways_in):
            needs = "It needs no token."
        elif {} in ways_in:
            needs = f"It needs no token. One that is sent needs the `{scope}` scope."
        else:
            needs = f"It needs a token with the `{scope}` scope."
        operation["security"] = [{scheme: [scope] for scheme in way} for way in ways_in]
        operation["description"] = f"{operation.get('description', '')}\n\n{needs}".strip()
        return operation
