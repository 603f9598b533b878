"""JSON in and out. A handler takes a ``Call`` and returns plain data, or raises ``InputError``."""

import json
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from advisor.base.errors import Fault, InputError
from advisor.companion.replies import StaleError
from advisor.companion.session import MAX_ENTRY
from advisor.web.rooms import NoSuchGameError, Room, Rooms

Text = Annotated[str, Field(max_length=MAX_ENTRY)]
_STATUSES: dict[type[InputError], int] = {StaleError: 409, NoSuchGameError: 404}


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


B = TypeVar("B", bound=Body)


@dataclass(frozen=True)
class Call:
    rooms: Rooms
    device: str
    values: Mapping[str, Any]  # of the path and the query
    body: bytes

    def room(self) -> Room:
        (room := self.rooms.get(self.values["name"])).hear(self.device)
        return room

    def read(self, kind: type[B]) -> B:
        try:
            return kind.model_validate_json(self.body)
        except ValidationError as error:
            raise InputError(
                Fault(".".join(map(str, each["loc"])), each["msg"]) for each in error.errors()[:5]
            ) from None


Handler = Callable[[Call], object]


def answer(handler: Handler, call: Call) -> tuple[int, bytes]:
    """An HTTP status, and JSON."""
    try:
        result = handler(call)
    except InputError as error:
        return refusal(error)
    except CancelledError:
        return refusal(StaleError("the game was opened again meanwhile; try once more"))
    return 200, result if isinstance(result, bytes) else json.dumps(result, default=vars).encode()


def refusal(error: InputError) -> tuple[int, bytes]:
    return _STATUSES.get(type(error), 400), json.dumps({"error": str(error)}).encode()
