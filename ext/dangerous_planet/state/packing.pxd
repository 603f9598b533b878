"""From the records of `rules.py` and `snapshot.py` to the C structs, and from those to plain numbers and containers.

Whatever does not fit raises ValueError or OverflowError.
"""

from libc.string cimport memset

from advisor.ext.basics cimport bit, clamp, u8
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.hands cimport add_card
from advisor.ext.dangerous_planet.state.glimpses cimport remember
from advisor.ext.dangerous_planet.state.invariants cimport is_sound
from advisor.ext.dangerous_planet.state.structs cimport (
    COLOURS, FIRST_ANOMALY, FIRST_RELIC, Bonus, Card, Cost, Effect, Fact, Journal, Map, March, Member, Op, Pile, Power,
    Rules, State, Trigger,
)


cdef inline int below(object number, int limit) except -1:
    if not 0 <= number < limit:
        raise ValueError(f"{number} is outside the engine's range of 0 to {limit - 1}")
    return number


cdef inline int length(object items, int room) except -1:
    return below(len(items), room + 1)


cdef inline int fill(u8* target, object numbers, int size) except -1:
    if len(numbers) != size:
        raise ValueError(f"expected {size} numbers, not {len(numbers)}")
    for index in range(size):
        target[index] = numbers[index]
    return 0


cdef inline int fill_tally(u8* target, object counts) except -1:
    """See `Tally`. No hand comes near the cap."""
    return fill(target, [min(99, count) for count in counts], SKILL_COUNT)


cdef inline object bits_of(object indices, int limit):
    cdef object bits = 0
    for index in indices:
        bits |= bit(below(index, limit))
    return bits


cdef inline set indices_of(object bits):
    return {index for index in range(bits.bit_length()) if bits >> index & 1}


cdef inline int pack_op(object source, Op* op) except -1:
    op.code, op.n, op.scope, op.arg, op.item = source
    return 0


cdef inline int pack_effect(Rules* rules, object source, Effect* effect) except -1:
    effect.length = length(source, MAX_OPS)
    for index in range(effect.length):
        pack_op(source[index], &effect.ops[index])
        if not is_sound(rules, effect.ops[index], False):
            raise ValueError(f"{source[index]} cannot be on a card")
    return 0


cdef inline int pack_cost(object source, Cost* cost) except -1:
    cost.actions = source.actions
    return fill_tally(cost.skills, source.skills)


cdef inline int pack_power(Rules* rules, object source, Power* power) except -1:
    power.once = source.once_a_turn or source.once_a_game
    pack_cost(source.cost, &power.cost)
    rules.cancels |= source.cancels
    power.could_loop, power.instead_of = source.could_loop, source.instead_of or 0
    power.phase = PHASE_CHOOSE if source.instead_of else PHASE_OVERRIDE if source.cancels else PHASE_ACTION
    return pack_effect(rules, source.effect, &power.effect)


cdef inline int pack_trait(Rules* rules, object source, int owner) except -1:
    cdef Trigger* trigger
    for mod, amount in source.mods.items():
        if below(mod, MOD_COUNT) < SUMMED_MODS:
            rules.traits[owner].mods[<int>mod] = amount
        elif amount > 0:
            rules.rare_mods[owner] |= bit(mod - SUMMED_MODS)
            rules.any_rare_mod = True
    fill_tally(rules.traits[owner].discounts, source.discounts)
    for power in source.powers:
        rules.powers[below(rules.power_count, MAX_POWERS)].owner = owner
        pack_power(rules, power, &rules.powers[rules.power_count])
        rules.powers_once_a_game |= bit(rules.power_count) if power.once_a_game else 0
        rules.power_count += 1
    for each in source.triggers:
        trigger = &rules.triggers[below(rules.trigger_count, MAX_POWERS)]
        trigger.owner, trigger.event = owner, below(each.event, EVENT_COUNT)
        trigger.anyone, trigger.once = each.anyone, each.once_a_turn or each.once_a_game
        trigger.optional = each.optional and each.event in (EVENT_INJURY, EVENT_BUG_INJURY)
        rules.triggers_once_a_game |= bit(rules.trigger_count) if each.once_a_game else 0
        pack_effect(rules, each.effect, &trigger.effect)
        rules.events |= bit(trigger.event)
        rules.trigger_count += 1
    return 0


cdef inline int pack_card(Rules* rules, object source, Card* card) except -1:
    cdef Op op
    card.deck, card.copies = below(source.deck, DECK_COUNT), source.copies
    card.overridable = source.override is not None
    if card.overridable:
        fill(card.override.skills, source.override, SKILL_COUNT)
    pack_effect(rules, source.effect, &card.effect)
    card.typical = card.copies > 0
    for index in range(card.effect.length):
        op = card.effect.ops[index]
        if op.code == DO_ARTIFACTS:
            card.artifacts = clamp(card.artifacts + op.n, 0, ARTIFACT_TOKENS)
        if op.code in (DO_BY_HAND, DO_ARTIFACTS, DO_ANOMALY):  # these would add to what the box holds
            card.typical = False
    return 0


cdef inline void attach(Map* tunnels, int near, int parent_tile) noexcept:
    """Hangs a tile or a Nest from a tile, or from the Shuttle if that is -1."""
    cdef int location, other, parent = 2 + 2 * parent_tile
    for location in range(near, near + 2):
        tunnels.parent[location] = parent
        tunnels.depth[location] = tunnels.depth[parent] + 1
        for other in range(LOCATIONS):
            if other != location and (other == SHUTTLE or tunnels.depth[other]):
                tunnels.distance[location][other] = tunnels.distance[parent][other] + 1
                tunnels.distance[other][location] = tunnels.distance[location][other]
        if location < FIRST_NEST:
            tunnels.walkable |= bit(location)
            tunnels.adjacent[parent] |= bit(location)
        if parent < FIRST_NEST:
            tunnels.adjacent[location] |= bit(parent)
        parent = location


cdef inline int pack_map(object source, Map* tunnels) except -1:
    cdef int location, tiles = length(source.tile_parents, MAX_TILES)
    tunnels.walkable = bit(SHUTTLE)
    for tile in range(tiles):
        attach(tunnels, 1 + 2 * tile, below(source.tile_parents[tile] + 1, tile + 1) - 1)
    for nest in range(length(source.nest_parents, MAX_NESTS)):
        if source.nest_parents[nest] is not None:
            attach(tunnels, FIRST_NEST + 2 * nest, below(source.nest_parents[nest] + 1, tiles + 1) - 1)
            location = FIRST_NEST + 2 * nest + 1
            while location != SHUTTLE:
                tunnels.nests[location] |= 1 << nest
                location = tunnels.parent[location]
    for _, location in sorted([(tunnels.depth[each], each) for each in range(LOCATIONS)]):
        if location == SHUTTLE or tunnels.depth[location]:
            tunnels.order[tunnels.size] = location
            tunnels.rank[location] = tunnels.size
            tunnels.size += 1
    return 0


cdef inline int pack_rules(object source, bytes copies, Rules* rules) except -1:
    cdef Pile* deck
    memset(rules, 0, sizeof(Rules))
    pack_map(source, &rules.map)
    rules.crew_size = below(len(source.crew) - 1, MAX_CREW) + 1
    rules.card_count = length(source.cards, MAX_CARDS)
    rules.relic_count = length(source.relics, MAX_RELICS)
    rules.anomaly_count = length(source.anomalies, MAX_ANOMALY_KINDS)
    rules.tool_count = length(source.tools, MAX_TOOL_KINDS)
    for index, role in enumerate(source.crew):
        rules.actions[index], rules.hand_size[index] = role.actions, role.hand_size
        pack_trait(rules, role.trait, index)
    for index, relic in enumerate(source.relics):
        rules.boxed_relics |= bool(relic.copies) << index
        pack_trait(rules, relic.trait, FIRST_RELIC + index)
    for index, anomaly in enumerate(source.anomalies):
        pack_cost(anomaly.research, &rules.research[index])
        pack_trait(rules, anomaly.trait, FIRST_ANOMALY + index)
    if copies is not None and len(copies) != rules.card_count:
        raise ValueError("each card needs its number of copies")
    for index, card in enumerate(source.cards):
        pack_card(rules, card, &rules.cards[index])
        if copies is not None:
            rules.cards[index].copies = copies[index]
        if rules.cards[index].copies:
            deck = &rules.decks[rules.cards[index].deck]
            deck.cards[deck.size] = index
            deck.size += 1
    if not any([rules.cards[index].typical for index in range(rules.card_count)]):
        raise ValueError("the catalog needs at least one plain Alert or tile")
    for index, tool in enumerate(source.tools):
        rules.tools[index].copies, rules.tools[index].side_count = tool.copies, length(tool.sides, 2)
        for side, power in enumerate(tool.sides):
            pack_power(rules, power, &rules.tools[index].sides[side])
    for index in range(DEVICE_COUNT):
        pack_cost(source.devices[index].cost, &rules.devices[index].cost)
        rules.devices[index].range = source.devices[index].range
        rules.devices[index].strength = source.devices[index].strength
    for index in range(SYSTEM_COUNT):
        pack_cost(source.repairs[index], &rules.repairs[index])
    pack_cost(source.heal, &rules.heal)
    pack_cost(source.computers, &rules.computers)
    fill(rules.skills, source.skills, SKILL_COUNT)
    fill(rules.alert_counts, source.alert_counts, COLOURS)
    rules.swarm_spaces = bits_of(source.swarm_spaces, ARTIFACT_TOKENS + 1)
    rules.relic_spaces = bits_of(source.relic_spaces, ARTIFACT_TOKENS + 1)
    rules.target = below(source.target - 1, ARTIFACT_TOKENS) + 1
    rules.max_swarm, rules.max_hull = source.max_swarm, source.max_hull
    rules.move, rules.kills = source.move, source.kills
    rules.computers_draw, rules.bugs_enter_far = source.computers_draw, bool(source.bugs_enter_far)
    rules.opening_anomalies_stay, rules.alert_passes = source.opening_anomalies_stay, source.alert_passes
    rules.carry_artifacts, rules.delivery_actions = source.carry_artifacts, source.delivery_actions
    rules.teleporter_actions, rules.comm_actions = source.teleporter_actions, source.comm_actions
    rules.comm_cards, rules.pass_cards = source.comm_cards, source.pass_cards
    rules.sensors_discard = source.sensors_discard
    return 0


cdef inline int pack_board(object snapshot, State* state) except -1:
    state.revealed = bit(SHUTTLE)
    for tile in snapshot.revealed:
        state.revealed |= 3 * bit(1 + 2 * below(tile, MAX_TILES))
    for location, count in snapshot.bugs.items():
        state.board.bugs[below(location, LOCATIONS)] = count
    for location, count in snapshot.artifacts.items():
        state.board.artifacts[below(location, LOCATIONS)] = count
    for device in range(DEVICE_COUNT):
        state.board.devices[device] = snapshot.devices.get(device, NOWHERE)
    state.lost_devices = bits_of(snapshot.lost_devices, DEVICE_COUNT)
    state.board.force_field_damage = snapshot.force_field_damage
    state.board.frozen_at, state.board.frozen_bugs = snapshot.frozen or (NOWHERE, 0)
    state.supply = below(BUG_TOKENS - sum(snapshot.bugs.values()) - snapshot.force_field_damage, BUG_TOKENS + 1)
    state.march.origin, state.march.at, state.march.bugs, state.march.steps = snapshot.march or (0, 0, 0, 0)
    return 0


cdef inline int pack_state(const Rules* rules, object snapshot, State* state) except -1:
    """Leaves the phase and the shared trait for the caller, who must check the invariants first."""
    memset(state, 0, sizeof(State))
    pack_board(snapshot, state)
    if len(snapshot.crew) != rules.crew_size:
        raise ValueError("the state and the rules have different crews")
    for seat, member in enumerate(snapshot.crew):
        state.crew[seat].at, state.crew[seat].injured = member.at, bool(member.injured)
        state.crew[seat].carried = member.carried
        fill(state.crew[seat].hand, member.hand, SKILL_COUNT)
        for kind, flipped in member.tools:
            below(state.tool_count, MAX_TOOLS)
            add_card(state, seat, SKILL_COUNT + 2 * below(kind, MAX_TOOL_KINDS) + bool(flipped))
    state.outcome, state.hull, state.swarm = snapshot.outcome, snapshot.hull, snapshot.swarm
    state.collected, state.destroyed = snapshot.collected, snapshot.destroyed
    state.offline, state.relics = bits_of(snapshot.offline, SYSTEM_COUNT), bits_of(snapshot.relics, MAX_RELICS)
    state.anomaly_count = length(snapshot.anomalies, MAX_ANOMALIES)
    fill(state.anomalies, sorted(snapshot.anomalies), state.anomaly_count)
    fill(state.face_up_skills, snapshot.face_up_skills, SKILL_COUNT)
    fill(state.discards, snapshot.discards, SKILL_COUNT)
    fill(state.alerts_left, snapshot.alerts_left, COLOURS)
    fill(state.face_up_alerts, [NOWHERE if card is None else card for card in snapshot.face_up_alerts], FACE_UP_ALERTS)
    state.drawn, state.alert_pass = NOWHERE if snapshot.drawn is None else snapshot.drawn, snapshot.alert_pass
    for card, count in snapshot.seen.items():
        state.seen[below(card, rules.card_count)] = count
    length([*snapshot.known_tiles, *snapshot.known_alerts], MAX_GLIMPSES)
    for tile, card in snapshot.known_tiles.items():
        remember(state, 1 + 2 * below(tile, MAX_TILES), card)
    for place, card in snapshot.known_alerts.items():
        remember(state, below(IN_DECK + place, NOWHERE), card)
    state.halted = bits_of(snapshot.halted, MAX_NESTS)
    state.turn, state.actions_left, state.next_actions = snapshot.turn, snapshot.actions_left, snapshot.next_actions
    state.free_teleports_used, state.free_comms_used = snapshot.free_teleports_used, snapshot.free_comms_used
    state.loops = snapshot.loops
    state.passing.seat, state.passing.cards, state.passing.tools = snapshot.passing or (0, 0, 0)
    if rules.comm_cards == rules.pass_cards == 1:  # nothing would count it down
        memset(&state.passing, 0, sizeof(state.passing))
    state.powers_used = bits_of(snapshot.powers_used, MAX_POWERS)
    state.triggers_used = bits_of(snapshot.triggers_used, MAX_POWERS)
    fill_tally(state.discount, snapshot.discount)
    state.bonus_count = length(snapshot.bonuses, MAX_BONUSES)
    for index in range(state.bonus_count):
        state.bonuses[index].mod, state.bonuses[index].amount, state.bonuses[index].once = snapshot.bonuses[index]
    for kind, count in snapshot.spent_tools.items():
        state.spent_tools[below(kind, rules.tool_count)] = min(count, <int>MAX_TOOLS)
    state.agenda_size = length(snapshot.agenda, MAX_AGENDA)
    for index in range(state.agenda_size):
        pack_op(snapshot.agenda[index], &state.agenda[state.agenda_size - 1 - index])
    return 0


cdef inline tuple numbers(const u8* counts, int size):
    return tuple([counts[index] for index in range(size)])


cdef inline dict nonzero(const u8* counts, int size):
    return {index: counts[index] for index in range(size) if counts[index]}


cdef inline tuple unpack_op(Op op):
    return op.code, op.n, op.scope, op.arg, op.item


cdef inline tuple unpack_bonus(Bonus bonus):
    return bonus.mod, bonus.amount, bool(bonus.once)


cdef inline list unpack_facts(Journal* journal):
    cdef Fact fact
    return [(fact.told, fact.what, fact.count, fact.at, fact.to, fact.card) for fact in journal.facts[:journal.size]]


cdef inline tuple unpack_member(const State* state, int seat):
    cdef const Member* member = &state.crew[seat]
    tools = [(tool >> 4, bool(tool >> 3 & 1)) for tool in numbers(state.tools, state.tool_count) if tool & 7 == seat]
    return member.at, numbers(member.hand, SKILL_COUNT), tools, bool(member.injured), member.carried


cdef inline dict unpack_state(const Rules* rules, const State* state):
    cdef March march = state.march
    known = {state.glimpses[index].place: state.glimpses[index].card for index in range(state.glimpse_count)}
    return dict(
        crew=[unpack_member(state, seat) for seat in range(rules.crew_size)],
        alerts_left=numbers(state.alerts_left, COLOURS),
        outcome=state.outcome,
        hull=state.hull,
        swarm=state.swarm,
        collected=state.collected,
        destroyed=state.destroyed,
        offline=indices_of(state.offline),
        anomalies=list(numbers(state.anomalies, state.anomaly_count)),
        relics=indices_of(state.relics),
        face_up_skills=numbers(state.face_up_skills, SKILL_COUNT),
        discards=numbers(state.discards, SKILL_COUNT),
        face_up_alerts=tuple([
            None if card == NOWHERE else card for card in numbers(state.face_up_alerts, FACE_UP_ALERTS)
        ]),
        drawn=None if state.drawn == NOWHERE else state.drawn,
        alert_pass=state.alert_pass,
        seen=nonzero(state.seen, MAX_CARDS),
        known_alerts={place - IN_DECK: card for place, card in known.items() if place >= IN_DECK},
        known_tiles={place // 2: card for place, card in known.items() if place < IN_DECK},
        revealed={location // 2 for location in indices_of(state.revealed) if location % 2},
        bugs=nonzero(state.board.bugs, LOCATIONS),
        artifacts=nonzero(state.board.artifacts, LOCATIONS),
        devices={device: state.board.devices[device]
                 for device in range(DEVICE_COUNT) if state.board.devices[device] != NOWHERE},
        lost_devices=indices_of(state.lost_devices),
        force_field_damage=state.board.force_field_damage,
        frozen=None if state.board.frozen_at == NOWHERE else (state.board.frozen_at, state.board.frozen_bugs),
        turn=state.turn,
        actions_left=state.actions_left,
        next_actions=state.next_actions,
        free_teleports_used=state.free_teleports_used,
        free_comms_used=state.free_comms_used,
        loops=state.loops,
        passing=(state.passing.seat, state.passing.cards, bool(state.passing.tools)) if state.passing.cards else None,
        powers_used=indices_of(state.powers_used),
        triggers_used=indices_of(state.triggers_used),
        discount=numbers(state.discount, SKILL_COUNT),
        halted=indices_of(state.halted),
        bonuses=[unpack_bonus(state.bonuses[index]) for index in range(state.bonus_count)],
        spent_tools=nonzero(state.spent_tools, MAX_TOOL_KINDS),
        agenda=[unpack_op(state.agenda[index]) for index in reversed(range(state.agenda_size))],
        march=(march.origin, march.at, march.bugs, march.steps) if march.origin else None,
    )
