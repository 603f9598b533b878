"""What the Roles, the Relics and the Tools are good for, in the few kinds that the network tells apart."""

from advisor.ext.basics cimport clamp
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.hands cimport total
from advisor.ext.dangerous_planet.rules.payment cimport pays_plainly
from advisor.ext.dangerous_planet.state.agenda cimport governs
from advisor.ext.dangerous_planet.state.structs cimport FIRST_RELIC, Effect, Op, Rules, Trait
from advisor.ext.dangerous_planet.value.inputs cimport (
    GIFT_ACTIONS, GIFT_COLLECTING, GIFT_COUNT, GIFT_MENDING, GIFT_OVERRIDE, GIFT_REPAIRS, GIFT_SKILLS, USE_CARDS,
    USE_FIGHT, USE_HEAL, USE_OTHER, USE_REVEAL, USE_TRAVEL, RoleInputs, TalentInputs,
)


cdef inline int use_of(const Effect* effect) noexcept nogil:
    """A Tool of which nothing is known counts as the commonest kind, one for fighting."""
    cdef int code, first = 0
    if not effect.length:
        return USE_FIGHT
    while first < effect.length - 1 and governs(effect.ops[first]):
        first += 1
    code = effect.ops[first].code
    if code in (DO_KILL, DO_BLAST, DO_LURE, DO_FREEZE, DO_ACTIVATE, DO_PUSH, DO_PULL, DO_HALT):
        return USE_FIGHT
    if code in (DO_MOVE, DO_TELEPORT, DO_RETURN, DO_SUMMON, DO_SWAP_PLACES, DO_COLLECT):
        return USE_TRAVEL
    if code in (DO_DRAW, DO_PICK, DO_RECOVER, DO_FILL_HAND, DO_DRAW_TOOL, DO_PASS):
        return USE_CARDS
    return USE_HEAL if code == DO_HEAL else USE_REVEAL if code in (DO_REVEAL, DO_LOOK) else USE_OTHER


cdef inline bint is_blank(const Rules* rules, int trait) noexcept nogil:
    """Whether the engine has no text for this Role or Relic, as when it is resolved by hand."""
    cdef int index
    cdef bint written = trait >= FIRST_RELIC and total(rules.traits[trait].discounts)
    for index in range(SUMMED_MODS):
        written |= rules.traits[trait].mods[index] != 0
    for index in range(rules.power_count):
        written |= rules.powers[index].owner == trait
    for index in range(rules.trigger_count):
        written |= rules.triggers[index].owner == trait
    return not (written or rules.rare_mods[trait])


cdef inline int role_mod(const Rules* rules, int seat, int mod, int most) noexcept nogil:
    return clamp(rules.traits[seat].mods[mod], 0, most)


cdef inline void survey_role(const Rules* rules, int seat, RoleInputs* role) noexcept nogil:
    cdef int index
    cdef int kills = (role_mod(rules, seat, MOD_KILL_IS, 99) or rules.kills) + rules.traits[seat].mods[MOD_KILL]
    cdef int draws = role_mod(rules, seat, MOD_DRAW_IS, 99) or rules.computers_draw
    draws += rules.traits[seat].mods[MOD_DRAW]
    for index in range(SKILL_COUNT):
        role.discounts[index] = min(3, rules.traits[seat].discounts[index])
    for index in range(rules.power_count):
        role.powers[use_of(&rules.powers[index].effect)] |= rules.powers[index].owner == seat
    for index in range(rules.trigger_count):
        if rules.triggers[index].owner == seat:
            role.escapes |= rules.triggers[index].event in (EVENT_INJURY, EVENT_BUG_INJURY)
            role.triggers |= rules.triggers[index].event not in (EVENT_INJURY, EVENT_BUG_INJURY)
    role.triggers |= is_blank(rules, seat)  # a middling ability
    role.actions = clamp(rules.actions[seat] + rules.traits[seat].mods[MOD_ACTIONS] - 3, 0, 3)
    role.hand_size = clamp(rules.hand_size[seat] + rules.traits[seat].mods[MOD_HAND] - 4, 0, 5)
    role.kills_more = kills > 1
    role.kills_all = kills > 3
    role.draws_more = clamp(draws - 2, 0, 2)
    role.free_teleports = role_mod(rules, seat, MOD_FREE_TELEPORTS, 3)
    role.free_comms = role_mod(rules, seat, MOD_FREE_COMMS, 2)
    role.passes_actions = role_mod(rules, seat, MOD_PASS_ACTIONS, 1)
    role.shares = role_mod(rules, seat, MOD_SHARE_DISCOUNTS, 1)
    role.trades = role_mod(rules, seat, MOD_TWO_AS_ONE, 1)
    role.repairs_well = role_mod(rules, seat, MOD_REPAIR_WITH_ANY, 1) or rules.traits[seat].mods[MOD_REPAIR_ACTIONS] < 0
    role.overrides_any_turn = role_mod(rules, seat, MOD_OVERRIDE_OUT_OF_TURN, 1)
    role.hauls = role_mod(rules, seat, MOD_HAUL_DEVICES, 1)
    role.remote = role_mod(rules, seat, MOD_REMOTE_ACTIVATE, 1)
    role.immune = role_mod(rules, seat, MOD_IMMUNE, 1) | role_mod(rules, seat, MOD_IGNORED, 1)
    role.no_artifacts = role_mod(rules, seat, MOD_NO_ARTIFACTS, 1)


cdef inline int gift_of(const Effect* effect) noexcept nogil:
    """The first that it has, or GIFT_COUNT."""
    cdef int index
    cdef Op op
    for index in range(effect.length):
        op = effect.ops[index]
        if op.code in (DO_CANCEL, DO_BURY) or (op.code == DO_ALERT and op.item == CAUSE_DISCARDED):
            return GIFT_OVERRIDE
        if op.code == DO_BONUS or (op.code == DO_ACTIONS and op.n > 0):
            return GIFT_ACTIONS
        if op.code == DO_COLLECT:
            return GIFT_COLLECTING
        if op.code in (DO_REPAIR, DO_RESEARCH):
            return GIFT_REPAIRS
        if op.code in (DO_HULL, DO_SWARM, DO_RESTORE_DEVICE, DO_RESTORE_ARTIFACT):
            return GIFT_MENDING
        if op.code in (DO_DRAW, DO_PICK, DO_RECOVER, DO_FILL_HAND, DO_DISCOUNT):
            return GIFT_SKILLS
    return GIFT_COUNT


cdef inline void survey_talents(const Rules* rules, int owner, TalentInputs* talents) noexcept nogil:
    """Of a Role or a Relic."""
    cdef const Trait* trait = &rules.traits[owner]
    cdef int index, gift
    for index in range(rules.power_count):
        if rules.powers[index].owner == owner:
            talents.free_power |= not rules.powers[index].cost.actions
            gift = gift_of(&rules.powers[index].effect)
            if gift < GIFT_COUNT:
                talents.gifts[gift] = True
    for index in range(rules.trigger_count):
        gift = gift_of(&rules.triggers[index].effect)
        if rules.triggers[index].owner == owner and gift < GIFT_COUNT:
            talents.gifts[gift] = True
    talents.hardy = trait.mods[<int>MOD_NO_INJURIES] > 0 or trait.mods[<int>MOD_WORK_INJURED] > 0
    talents.through_bugs = trait.mods[<int>MOD_THROUGH_BUGS] > 0
    talents.moves_more = trait.mods[<int>MOD_MOVE] > 0 or trait.mods[<int>MOD_MOVE_IS] > rules.move
    talents.pays_freely = not pays_plainly(trait) or rules.rare_mods[owner] >> (MOD_COMMAND_AS_ALIEN - SUMMED_MODS) > 0
    for index in range(MOD_REMOTE_REPAIR, MOD_DEPLOY_ADJACENT + 1):
        talents.remote |= trait.mods[index] > 0
    for index in range(MOD_OVERRIDE_COST, MOD_DEPLOY_COST + 1):
        talents.saves_cards |= trait.mods[index] < 0
