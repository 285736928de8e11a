"""Turn pydantic's errors into problems that name a line, what was expected and what was found."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import TypeVar, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from webapp.formats.problems import MAX_PROBLEMS, FieldPath, Problem, Refusal, describe, expected

Model = TypeVar("Model", bound=BaseModel)
LineFinder = Callable[[FieldPath], int | None]
Fault = tuple[FieldPath, str]  # the path of a wrong field, and the message about it

FROM_A_FILE = "from a file"  # the context that validators get


def no_line(_path: FieldPath) -> None:
    """The LineFinder for input that did not come from a file. It always returns None."""


def validate(model: type[Model], draft: Mapping[str, object], line_of: LineFinder = no_line) -> Model:
    """Build the model from `draft`, or raise a Refusal that lists the problems with their lines."""
    try:
        return model.model_validate(draft, context=None if line_of is no_line else FROM_A_FILE)
    except ValidationError as failure:
        errors = sorted(failure.errors(include_url=False), key=lambda error: line_of(error["loc"]) or 0)
    listed = errors[:MAX_PROBLEMS]
    meant = {
        error["loc"]: get_close_matches(str(error["loc"][-1]), _keys(model, error["loc"]), n=1)
        for error in listed
        if error["type"] == "extra_forbidden"
    }
    # A misspelt key is one mistake, not an unknown key and a missing one.
    misspelt = {(*path[:-1], keys[0]) for path, keys in meant.items() if keys}
    problems = [
        Problem(_message(model, error, meant.get(error["loc"], [])), line_of(error["loc"]), error["loc"])
        for error in listed
        if not (error["type"] == "missing" and error["loc"] in misspelt)
    ]
    raise Refusal(problems, unlisted=len(errors) - len(listed))


def refuse_if_any(faults: Iterable[Fault], line_of: LineFinder) -> None:
    """Raise a Refusal that lists the faults with their lines, unless there are none."""
    if problems := [Problem(message, line_of(path), path) for path, message in faults]:
        raise Refusal(problems)


def _message(model: type[BaseModel], error: ErrorDetails, meant: Sequence[str]) -> str:
    """The user's message for one of pydantic's errors. `meant` has the known key that is closest to a misspelt one."""
    key = error["loc"][-1]
    match error["type"]:
        case "value_error":
            return str(error["ctx"]["error"])
        case "missing":
            return f'Expected the key "{key}", but it is missing.'
        case "extra_forbidden" if meant:
            return f'Unknown key {describe(key)}. Did you mean "{meant[0]}"?'
        case "extra_forbidden":
            return f"Unknown key {describe(key)}. The keys here are {', '.join(_keys(model, error['loc']))}."
        case "model_type":
            keys = ", ".join(_keys(model, (*error["loc"], "")))
            return expected(f"a table in braces, with the keys {keys}", error["input"])
        case _:
            return f"{error['msg']}, found {describe(error['input'])}."


def _keys(model: type[BaseModel], path: FieldPath) -> list[str]:
    """The keys that are allowed in the table that holds the last step of `path`."""
    steps = iter(path[:-1])
    for step in steps:
        if isinstance(step, str):
            kind = model.model_fields[step].annotation
            if is_table_of_tables := get_origin(kind) is dict:
                next(steps, None)  # the user's name for one of them
            model = getattr(kind, "__args__", [kind])[1 if is_table_of_tables else 0]
    return list(model.model_fields)
