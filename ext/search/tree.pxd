"""The search's nodes: one array of fixed-size slots, linked by index, and a table that finds a node by its state."""

from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from advisor.ext.basics cimport i32, u8, u32, u64
from advisor.ext.game cimport Move, Value

cdef enum:
    MAX_EDGES = 48  # a node keeps its best moves by their first value, or its likeliest outcomes
    NO_NODE = -1
    FIRST_TABLE_SIZE = 1024

cdef enum:  # what is known for sure about a node, or about where an edge leads
    SETTLED = 1  # more search would not change its value
    WON = 2
    LOST = 4
    PROVED = 8  # WON or LOST over all legal moves, and not only over those that the search tries
    PENDING = 16  # on an edge: a thread is making its node

cdef struct Edge:
    Move move
    Value value  # the child's, as of the last visit; before the first, the evaluation of the state after the move
    float prior  # at a reveal, the outcome's chance
    i32 child
    u32 visits
    u8 in_flight  # simulations that have passed through and are not yet backed up
    u8 flags

cdef struct Node:
    u64 key  # 0 in a free slot
    Value value
    Value first_value  # the evaluation of this state
    u32 visits
    i32 next_free
    u8 flags
    u8 is_reveal
    u8 complete  # the edges stand for every legal move or outcome
    u8 edge_count
    u8 opened  # edges are tried in order, so only the first few need be read
    Edge edges[MAX_EDGES]  # the state follows

cdef struct Tree:
    char* slots
    size_t slot_size
    int capacity, used, live  # slots: in all, ever handed out, and not free
    i32 first_free
    i32* table  # open addressing: an index + 1, or 0
    u32 table_size


cdef inline Node* node_at(const Tree* tree, int index) noexcept nogil:
    return <Node*>(tree.slots + index * tree.slot_size)


cdef inline void* state_of(const Node* node) noexcept nogil:
    return <char*>node + sizeof(Node)


cdef inline bint plant(Tree* tree, size_t state_size, size_t memory) noexcept nogil:
    """The system maps a page only when it is first used, so a short search pays little for a large limit."""
    cdef u32 largest_table = FIRST_TABLE_SIZE
    tree.slot_size = (sizeof(Node) + state_size + 32 + 63) // 64 * 64  # a key reads up to 31 bytes past a state
    tree.capacity = memory // tree.slot_size
    while largest_table < 2 * <u32>tree.capacity:
        largest_table *= 2
    tree.slots = <char*>malloc(tree.capacity * tree.slot_size)
    tree.table = <i32*>calloc(largest_table, sizeof(i32))
    if tree.slots == NULL or tree.table == NULL:
        return False
    clear(tree)
    return True


cdef inline void uproot(Tree* tree) noexcept nogil:
    free(tree.slots)
    free(tree.table)


cdef inline void clear(Tree* tree) noexcept nogil:
    tree.used = tree.live = 0
    tree.first_free = NO_NODE
    tree.table_size = FIRST_TABLE_SIZE
    memset(tree.table, 0, tree.table_size * sizeof(i32))


cdef inline i32* table_place(const Tree* tree, u64 key) noexcept nogil:
    """Where the key is, or would go."""
    cdef u32 place = (key >> 8) & (tree.table_size - 1)
    while tree.table[place] and node_at(tree, tree.table[place] - 1).key != key:
        place = (place + 1) & (tree.table_size - 1)
    return &tree.table[place]


cdef inline int find(const Tree* tree, u64 key) noexcept nogil:
    return table_place(tree, key)[0] - 1


cdef inline void rebuild_table(Tree* tree) noexcept nogil:
    cdef int index
    memset(tree.table, 0, tree.table_size * sizeof(i32))
    for index in range(tree.used):
        if node_at(tree, index).key:
            table_place(tree, node_at(tree, index).key)[0] = index + 1


cdef inline int reserve(Tree* tree) noexcept nogil:
    """A slot to fill in, and then to `enter` or `release`. The tree must not be full."""
    cdef int index = tree.first_free
    if index == NO_NODE:
        index = tree.used
        tree.used += 1
        node_at(tree, index).key = 0
    else:
        tree.first_free = node_at(tree, index).next_free
    tree.live += 1
    return index


cdef inline void release(Tree* tree, int index) noexcept nogil:
    node_at(tree, index).key = 0
    node_at(tree, index).next_free = tree.first_free
    tree.first_free = index
    tree.live -= 1


cdef inline void enter(Tree* tree, int index, u64 key) noexcept nogil:
    node_at(tree, index).key = key
    table_place(tree, key)[0] = index + 1
    if 2 * <u32>tree.live > tree.table_size:
        tree.table_size *= 2
        rebuild_table(tree)


cdef inline void thin_out(Tree* tree, int root) noexcept nogil:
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
