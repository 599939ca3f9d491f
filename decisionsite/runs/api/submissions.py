"""A submission's form data, read strictly: a misspelt part must not quietly change a result."""

from django.http import HttpRequest
from pydantic import ValidationError

from decisionsite.core.errors import InputError
from decisionsite.core.method import AnyMethod
from decisionsite.core.reading import read_to_limit
from decisionsite.core.tables import Reading, Source
from decisionsite.core.wording import listed
from decisionsite.runs.api.schemas import Submission


def read_submission(method: AnyMethod, request: HttpRequest) -> tuple[Submission, dict[str, Source]]:
    if (
        request.content_type not in ("multipart/form-data", "application/x-www-form-urlencoded")
        and request.body
    ):
        raise InputError("Send the files and options as multipart/form-data.")
    inputs = [spec.key for spec in method.inputs]
    expected = (
        f"Send as files: {listed(inputs) or 'nothing'}. Send as text: {listed([*Submission.model_fields])}."
    )
    strays = [name for name in request.FILES if name not in inputs]
    strays += [name for name in request.POST if name not in Submission.model_fields]
    messages = [f"“{name}” was not expected like this. {expected}" for name in strays]
    for parts in (request.FILES, request.POST):
        messages += [
            f"“{name}” was sent twice. Send it once." for name in parts if len(parts.getlist(name)) > 1
        ]
    # PostgreSQL cannot store this character.
    messages += [
        f"“{name}” has a null character. Remove it."
        for name in request.POST
        if r"\u0000" in request.POST[name]
    ]
    _refuse(messages)
    try:
        given = Submission.model_validate(request.POST.dict())
    except ValidationError as error:
        problems = [f"{'.'.join(map(str, item['loc']))}: {item['msg']}." for item in error.errors()]
        raise InputError(*problems) from None
    _refuse([f"reading: no file was sent as “{key}”." for key in given.reading if key not in request.FILES])
    return given, {
        key: Source(file.name or key, read_to_limit(file), given.reading.get(key, Reading()))
        for key in request.FILES
        for file in request.FILES.getlist(key)
    }


def _refuse(messages: list[str]) -> None:
    if messages:
        raise InputError(*messages)
