"""JSON in and out. A handler takes a ``Call`` and returns plain data, or raises ``InputError``."""

import json
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from advisor.base.errors import Fault, InputError
from advisor.companion.replies import StaleError
from advisor.companion.session import MAX_ENTRY
from advisor.web.address import Address
from advisor.web.rooms import NoSuchGameError, Room, Rooms

Text = Annotated[str, Field(max_length=MAX_ENTRY)]
_STATUSES: dict[type[InputError], int] = {StaleError: 409, NoSuchGameError: 404}


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


B = TypeVar("B", bound=Body)


@dataclass(frozen=True)
class Call:
    rooms: Rooms
    address: Address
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


def endpoint(handler: Handler, rooms: Rooms, address: Address) -> Callable[[Request], Awaitable[Response]]:
    """The handler runs on a worker thread, so it may wait for the disk or the search."""

    async def answer(request: Request) -> Response:
        try:
            values = {**request.query_params, **request.path_params}
            result = await run_in_threadpool(
                handler, Call(rooms, address, request.state.device, values, await request.body())
            )
        except InputError as error:
            return refusal(error)
        except CancelledError:
            return refusal(StaleError("the game was opened again meanwhile; try once more"))
        except ClientDisconnect:
            return Response(status_code=400)
        if isinstance(result, Response):
            return result
        return Response(
            result if isinstance(result, bytes) else json.dumps(result, default=vars), media_type="application/json"
        )

    return answer


def refusal(error: InputError) -> Response:
    return Response(json.dumps({"error": str(error)}), _STATUSES.get(type(error), 400), media_type="application/json")
