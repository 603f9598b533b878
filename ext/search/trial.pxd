"""A trial: the game is played on from a state for a few turns, with a short search at each decision.

It is what backgammon programs call a truncated rollout. Its cards follow from its seed, so the trials of two plans
with one seed meet the same cards as far as they can, and no decision sees them coming. The luck of each card, which is
what it gains over the mean of those that could have come, is taken off the result. That leaves the mean of many trials
as it is, and takes away most of their spread.
"""

from libc.math cimport INFINITY, log
from libc.string cimport memset

from advisor.ext.basics cimport Random, combine, random_unit, scramble, u16, u64
from advisor.ext.game cimport ACTOR_CHANCE, ACTOR_OVER, Game, Move, StateBuffer, Value
from advisor.ext.search.expansion cimport Graph, look_up_value, node_key
from advisor.ext.search.selection cimport best_edge
from advisor.ext.search.simulation cimport knows, root_at, simulate, value_of
from advisor.ext.search.tree cimport Node, clear

cdef enum:
    MOST_MOVES = 300  # some catalogs allow a turn without end
    OFFER_SLOTS = 1024

cdef struct Deal:
    u64 seed
    u16 offers[OFFER_SLOTS]  # how often each card could have come, by its hash
    Value luck


cdef inline Move turn_card(Graph* graph, const StateBuffer* state, Deal* deal) noexcept nogil:
    """The cards race, each at the speed of its chance, over a distance that the seed gives it for its nth race."""
    cdef const Game* game = graph.game
    cdef StateBuffer* after = &graph.children[0]
    cdef Value value, drawn = Value(0, 0)
    cdef Random stream
    cdef double time, soonest = INFINITY
    cdef int index, slot, winner = 0
    for index in range(game.outcomes(game.rules, state, graph.moves, graph.chances)):
        after[0] = state[0]
        game.apply(game.rules, after, graph.moves[index])
        value = look_up_value(graph, after, node_key(game, after))
        deal.luck.win -= graph.chances[index] * value.win
        deal.luck.progress -= graph.chances[index] * value.progress
        slot = scramble(graph.moves[index]) % OFFER_SLOTS
        deal.offers[slot] += 1
        stream = Random(combine(combine(deal.seed, graph.moves[index]), deal.offers[slot]))
        time = -log(1 - random_unit(&stream)) / graph.chances[index]
        if time < soonest:
            soonest, winner, drawn = time, index, value
    deal.luck = Value(deal.luck.win + drawn.win, deal.luck.progress + drawn.progress)
    return graph.moves[winner]


cdef inline Node* study(Graph* graph, const StateBuffer* state, int visits) noexcept nogil:
    """The state's node, once it has this many visits. What is known from the decisions before it counts."""
    if not knows(graph, state):
        clear(&graph.tree)
    return simulate(graph, state, visits - <long long>root_at(graph, state, False).visits, INFINITY)


cdef inline Value play_trial(Graph* graph, StateBuffer* state, u64 seed, int turns, int visits) noexcept nogil:
    cdef const Game* game = graph.game
    cdef Deal deal
    cdef Move move
    cdef int actor
    memset(&deal, 0, sizeof(Deal))
    deal.seed = graph.seed = seed
    clear(&graph.tree)
    for _ in range(MOST_MOVES):
        actor = game.actor(game.rules, state)
        if turns <= 0 or actor == ACTOR_OVER:
            break
        if actor == ACTOR_CHANCE:
            move = turn_card(graph, state, &deal)
        elif game.candidates(game.rules, state, graph.moves) == 1:
            move = graph.moves[0]
        else:
            move = best_edge(study(graph, state, visits), &graph.tuning).move
        if game.apply(game.rules, state, move):
            turns -= 1
            clear(&graph.tree)  # so that two plans that have come to the same table go on alike
    cdef Value value = value_of(graph, study(graph, state, visits))
    return Value(value.win - deal.luck.win, value.progress - deal.luck.progress)
