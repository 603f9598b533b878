"""Server-sent events: a page is sent the whole game whenever it changes, so it can never be out of step."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.concurrency import run_in_threadpool

from advisor.base.errors import InputError
from advisor.web.rooms import Room, Rooms
from advisor.web.state import state

PULSE = 1.0  # seconds; a page that misses several knows that its connection is dead
HEAD_START = 0.05  # seconds, in which the page that tapped is answered before the others are told
MOST_STREAMS = 4  # for one device. A browser opens only six connections to a host, and its taps need some of them


async def stream(rooms: Rooms, room: Room, device: str) -> AsyncIterator[bytes]:
    """A page beyond ``MOST_STREAMS`` is sent the game once. Its browser asks again a second later.

    The stream also ends when its device stops answering, since the system takes a quarter of an hour to notice that.
    """
    loop, changed, sent = asyncio.get_running_loop(), asyncio.Event(), b""

    def watcher() -> None:
        loop.call_soon_threadsafe(changed.set)

    def look() -> bytes:
        with suppress(InputError):  # a file that cannot be read just now is reported with the next entry
            room.catch_up()
        room.look_round()
        return state(room, device)

    await run_in_threadpool(room.hear, device)
    room.watchers.add(watcher)
    room.pages[device] += 1
    stays = room.pages[device] <= MOST_STREAMS
    try:
        while not (rooms.closing or room.closed):
            changed.clear()
            now = await run_in_threadpool(look)
            yield b"event: pulse\ndata:\n\n" if now == sent else b"retry: 1000\ndata: " + now + b"\n\n"
            sent = now
            if not (stays and await run_in_threadpool(room.is_present, device)):
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), PULSE)
                await asyncio.sleep(HEAD_START)
    except InputError:
        return  # the page then asks for the game itself, and is told why it cannot be shown
    finally:
        room.watchers.discard(watcher)
        room.pages[device] -= 1
