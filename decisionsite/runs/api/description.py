"""The API's OpenAPI document and its page, with a path for each method in the catalog."""

import json
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from ninja.responses import NinjaJSONEncoder
from ninja.security import django_auth

from decisionsite import catalog
from decisionsite.accounts.access import signed_in
from decisionsite.core.method import AnyMethod
from decisionsite.core.options import describe
from decisionsite.core.tables import Reading
from decisionsite.runs.api.operations import Token, api
from decisionsite.runs.api.schemas import RunState, Submission

SUBMIT_PATH = "/api/v1/workspaces/{workspace_id}/runs/"


@api.get("openapi.json", auth=[Token(), django_auth], include_in_schema=False, url_name="openapi")
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(document())


@signed_in
def page(request: HttpRequest) -> HttpResponse:
    """Show the document as plain HTML. Swagger UI and ReDoc both need a looser content security policy."""
    operations = [
        {"verb": verb.upper(), "path": path, **operation}
        for path, verbs in document()["paths"].items()
        for verb, operation in verbs.items()
        if not path.startswith(SUBMIT_PATH)
    ]
    methods = [catalog.load(key) for key in catalog.ENTRIES]
    context = {
        "operations": operations,
        "submit_path": SUBMIT_PATH,
        "parts": Submission.model_fields,
        "run_fields": RunState.model_fields,
        "methods": [
            (method, [(option, json.dumps(option.default)) for option in describe(method.options)])
            for method in methods
        ],
    }
    return render(request, "api/docs.html", context)


@cache
def document() -> dict[str, Any]:
    spec: dict[str, Any] = json.loads(json.dumps(api.get_openapi_schema(), cls=NinjaJSONEncoder))
    submit = spec["paths"].pop(SUBMIT_PATH + "{method_key}")["post"]
    for key, entry in catalog.ENTRIES.items():
        method = catalog.load(key)
        spec["paths"][SUBMIT_PATH + key] = {
            "post": {
                **submit,
                "operationId": f"submit_{key.replace('-', '_')}",
                "summary": method.title,
                "description": entry.summary,
                "parameters": [part for part in submit["parameters"] if part["name"] != "method_key"],
                "requestBody": {"content": {"multipart/form-data": {"schema": _form_schema(method)}}},
            }
        }
    return spec


def _form_schema(method: AnyMethod) -> dict[str, Any]:
    files = {
        spec.key: {"type": "string", "format": "binary", "description": spec.help} for spec in method.inputs
    }
    parts = Submission.model_json_schema()["properties"]
    parts["options"] = method.options.model_json_schema()
    parts["reading"] = {"type": "object", "additionalProperties": Reading.model_json_schema()}
    required = [spec.key for spec in method.inputs if spec.required]
    return {"type": "object", "properties": files | parts, "required": required}
