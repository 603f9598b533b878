"""The compiled engine, with its answers as the game's enums and records."""

from collections.abc import Sequence

from advisor.ext.dangerous_planet.engine import CompiledEngine
from advisor.games.dangerous_planet.codes import Device, Do, Mod, Outcome, Phase, Scope, System, Told, Why
from advisor.games.dangerous_planet.model.rules import Cost, Op
from advisor.games.dangerous_planet.model.snapshot import Fact, HeldTool, March, Member, Passing, Report, Snapshot


class Engine(CompiledEngine):
    def unpack(self, state: bytes) -> Snapshot:
        fields = self.fields(state)
        fields.update(
            crew=[
                Member(at, hand, [HeldTool(*tool) for tool in tools], injured, carried)
                for at, hand, tools, injured, carried in fields["crew"]
            ],
            outcome=Outcome(fields["outcome"]),
            offline=set(map(System, fields["offline"])),
            devices={Device(device): at for device, at in fields["devices"].items()},
            lost_devices=set(map(Device, fields["lost_devices"])),
            bonuses=[(Mod(mod), amount, once) for mod, amount, once in fields["bonuses"]],
            agenda=[Op(Do(do), n, Scope(scope), arg, item) for do, n, scope, arg, item in fields["agenda"]],
            march=fields["march"] and March(*fields["march"]),
            passing=fields["passing"] and Passing(*fields["passing"]),
        )
        return Snapshot(**fields)

    def phase(self, state: bytes) -> Phase:
        return Phase(super().phase(state))

    def refusal(self, state: bytes, move: int) -> Why:
        return Why(super().refusal(state, move))

    def price(self, state: bytes, move: int) -> Cost:
        return Cost(*super().price(state, move))

    def report(self, state: bytes, move: int) -> Report:
        return _report(*super().report(state, move))

    def resume(self, snapshot: Snapshot) -> Report:
        return _report(*super().resume(snapshot))


def _report(state: bytes, happenings: Sequence[tuple[int | None, Sequence[tuple[int, ...]]]]) -> Report:
    return state, [
        (None if cause is None else Do(cause), [Fact(Told(told), *rest) for told, *rest in facts])
        for cause, facts in happenings
    ]
