"""The search's nodes: one array of fixed-size slots, linked by index, and a table that finds a node by its state."""

from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from advisor.ext.basics cimport i32, load_acquire, prefetch, store_release, u8, u32, u64
from advisor.ext.game cimport Move, Value

cdef extern from "search/pages.h" nogil:
    enum:
        PAGE
    char* on_large_pages(void* block, size_t size) noexcept

cdef enum:
    MAX_EDGES = 48  # a node keeps its best moves by their static value, or its likeliest outcomes
    NO_NODE = -1
    MOST_RESERVED = 250  # slots at once
    FIRST_TABLE_SIZE = 1024
    INDEX_BITS = 24  # of a table's entry; the rest are the top of the node's key

cdef enum:  # what is known for sure about a node, or about where an edge leads
    SETTLED = 1  # more search would not change its value
    WON = 2
    LOST = 4
    PROVED = 8  # WON or LOST over all legal moves, and not only over those that the search tries
    PENDING = 16  # on an edge: a thread is making its node
    VERIFIED = 32  # there is no known danger here, or some line has been played through it

cdef enum:  # how many of a node's moves have been evaluated
    WIDE  # all
    NARROW  # only those that the game's policy finds likeliest
    WIDENING  # a thread is at the rest

cdef struct Edge:
    Move move
    Value value  # the child's, as of the last visit; before the first, the evaluation of the state after the move
    Value verified  # the child's, if VERIFIED
    float prior  # at a reveal, the outcome's chance
    i32 child
    u32 visits
    u8 in_flight  # simulations that have passed through and are not yet backed up
    u8 flags

cdef struct Node:
    u64 key  # 0 in a free slot
    Value value
    Value static_value  # the evaluation of this state; at a reveal, the mean of its cards'
    Value estimate  # what the edges say, if the evaluation is right
    Value verified  # the same from the lines that got past the danger, or to the game's end; `danger.pxd` says more
    u32 visits
    i32 next_free
    u8 flags
    u8 is_reveal
    u8 horizon  # within how many turns' ends danger is looked for: it lies at a fixed turn of the real game
    u8 in_danger
    u8 own_flags  # the flags that hold whatever its edges say
    u8 breadth
    u8 complete  # the edges stand for every legal move or outcome
    u8 edge_count
    u8 opened  # edges are tried in order, so only the first few need be read
    u8 last_edge, repeats  # the one that was chosen, and how many more simulations will follow it without a choice
    u8 updates_to_skip  # how many more may come back before its value is updated
    Edge edges[MAX_EDGES]  # the state follows

cdef struct Tree:
    void* block  # which holds the slots
    char* slots
    size_t slot_size
    int capacity, used, live  # slots: in all, ever handed out, and not free
    i32 first_free
    u64* table  # open addressing: the top of a key over an index + 1, or 0
    u64 table_size


cdef inline Node* node_at(const Tree* tree, int index) noexcept nogil:
    return <Node*>(tree.slots + index * tree.slot_size)


cdef inline void prefetch_node(const Tree* tree, int index) noexcept nogil:
    """Fetches its head and its first edges at once, and not one after another."""
    cdef int line
    for line in range(4):
        prefetch(<char*>node_at(tree, index) + 64 * line)


cdef inline void* state_of(const Node* node) noexcept nogil:
    return <char*>node + sizeof(Node)


cdef inline bint allocate_tree(Tree* tree, size_t state_size, size_t memory) noexcept nogil:
    """The system maps a page only when it is first used, so a short search pays little for a large limit."""
    cdef u32 largest_table = FIRST_TABLE_SIZE
    tree.slot_size = (sizeof(Node) + state_size + 32 + 63) // 64 * 64  # a key reads up to 31 bytes past a state
    tree.capacity = min(memory // tree.slot_size, (<size_t>1 << INDEX_BITS) - 1)
    while largest_table < 2 * <u32>tree.capacity:
        largest_table *= 2
    tree.block = malloc(tree.capacity * tree.slot_size + PAGE)
    tree.table = <u64*>calloc(largest_table, sizeof(u64))
    if tree.block == NULL or tree.table == NULL:
        return False
    tree.slots = on_large_pages(tree.block, tree.capacity * tree.slot_size)
    clear(tree)
    return True


cdef inline void free_tree(Tree* tree) noexcept nogil:
    free(tree.block)
    free(tree.table)


cdef inline void clear(Tree* tree) noexcept nogil:
    tree.used = tree.live = 0
    tree.first_free = NO_NODE
    tree.table_size = FIRST_TABLE_SIZE
    memset(tree.table, 0, tree.table_size * sizeof(u64))


cdef inline int find(const Tree* tree, u64 key) noexcept nogil:
    cdef u64 place = key >> 1
    cdef int index
    while True:
        index = next_match(tree, key, &place)
        if index == NO_NODE or node_at(tree, index).key == key:
            return index


cdef inline bint may_contain(const Tree* tree, u64 key) noexcept nogil:
    """For any thread, while thread 0 changes the table. It may be wrong either way."""
    cdef u64 place = key >> 1
    return next_match(tree, key, &place) != NO_NODE


cdef inline int next_match(const Tree* tree, u64 key, u64* place) noexcept nogil:
    """The next node from `place` on whose key has the same top."""
    cdef u64 entry, mask = load_acquire(&tree.table_size) - 1
    while True:
        entry = load_acquire(&tree.table[place[0] & mask])
        place[0] += 1
        if not entry or not (entry ^ key) >> INDEX_BITS:
            return <int>(entry & ((1 << INDEX_BITS) - 1)) - 1


cdef inline void add_to_table(Tree* tree, int index) noexcept nogil:
    cdef u64 key = node_at(tree, index).key, place = key >> 1, mask = tree.table_size - 1
    while tree.table[place & mask]:
        place += 1
    store_release(&tree.table[place & mask], key >> INDEX_BITS << INDEX_BITS | index + 1)


cdef inline void rebuild_table(Tree* tree) noexcept nogil:
    cdef u64 place
    cdef int index
    for place in range(tree.table_size):
        store_release(&tree.table[place], 0)
    for index in range(tree.used):
        if node_at(tree, index).key:
            add_to_table(tree, index)


cdef inline int reserve(Tree* tree) noexcept nogil:
    """A slot to fill in, and then to `insert_node` or `release`. The tree must not be full."""
    cdef int index = tree.first_free
    if index == NO_NODE:
        index = tree.used
        tree.used += 1
        node_at(tree, index).key = 0
    else:
        tree.first_free = node_at(tree, index).next_free
    tree.live += 1
    return index


cdef inline void prefault(const Tree* tree, int newest) noexcept nogil:
    """For any thread, while it holds a slot that was the last in use when it was reserved.

    The system clears a page for the thread that first writes to it, which would otherwise always be thread 0.
    """
    if newest + MOST_RESERVED < tree.capacity:
        node_at(tree, newest + MOST_RESERVED).key = 0


cdef inline void release(Tree* tree, int index) noexcept nogil:
    node_at(tree, index).key = 0
    node_at(tree, index).next_free = tree.first_free
    tree.first_free = index
    tree.live -= 1


cdef inline void insert_node(Tree* tree, int index, u64 key) noexcept nogil:
    node_at(tree, index).key = key
    add_to_table(tree, index)
    if 2 * <u64>tree.live > tree.table_size:
        store_release(&tree.table_size, 2 * tree.table_size)
        rebuild_table(tree)


cdef inline void prune(Tree* tree, int root) noexcept nogil:
    """Frees the least visited half of the nodes, or more. Their edges keep their values. No slot may be reserved."""
    cdef u32 least = 1
    cdef int index, place
    cdef Node* node
    while tree.live > tree.capacity // 2:
        for index in range(tree.used):
            node = node_at(tree, index)
            if node.key and node.visits < least and index != root:
                release(tree, index)
        least *= 2
    for index in range(tree.used):
        node = node_at(tree, index)
        for place in range(node.opened if node.key else 0):
            if node.edges[place].child != NO_NODE and not node_at(tree, node.edges[place].child).key:
                node.edges[place].child = NO_NODE
    rebuild_table(tree)
