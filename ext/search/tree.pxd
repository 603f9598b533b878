"""The search's nodes, each as large as its edges need, one after another; and a table that finds one by its state."""

from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memmove, memset

from advisor.ext.basics cimport prefetch, u8, u32, u64
from advisor.ext.game cimport Move, Value

cdef extern from "search/pages.h" nogil:
    enum:
        PAGE
    char* on_large_pages(void* block, size_t size) noexcept

cdef enum:
    MAX_EDGES = 48  # a node keeps its best moves by their static value, or its likeliest outcomes
    NO_NODE = 0
    FIRST_TABLE_SIZE = 1024

cdef enum:  # what is known for sure about a node, or about where an edge leads
    SETTLED = 1  # more search would not change its value
    WON = 2
    LOST = 4
    PROVED = 8  # WON or LOST over all legal moves, and not only over those that the search tries
    VERIFIED = 16  # there is no known danger here, or some line has been played through it

cdef struct Edge:
    Move move
    Value value  # the child's, as of the last visit; before the first, the evaluation of the state after the move
    Value verified  # the child's, if VERIFIED
    float prior  # at a reveal, the outcome's chance
    u32 child  # its offset, or NO_NODE if it has to be looked up
    u32 visits
    u8 flags

# Its state lies just before it.
cdef struct Node:
    u64 key  # 0 once a wider copy has taken its place
    Value value
    Value static_value  # the evaluation of this state; at a reveal, the mean of its cards'
    Value estimate  # what the edges say, if the evaluation is right
    Value verified  # the same from the lines that got past the danger, or to the game's end; `danger.pxd` says more
    u32 visits
    u8 flags
    u8 is_reveal
    u8 horizon  # within how many turns' ends danger is looked for: it lies at a fixed turn of the real game
    u8 in_danger
    u8 own_flags  # the flags that hold whatever its edges say
    u8 is_narrow  # it has only the moves that the game's policy finds likeliest
    u8 complete  # the edges stand for every legal move or outcome
    u8 edge_count
    u8 opened  # edges are tried in order, so only the first few need be read
    u8 last_edge, repeats  # the one that was chosen, and how many more simulations will follow it without a choice
    u8 updates_to_skip  # how many more may come back before its value is updated
    Edge edges[MAX_EDGES]  # only `edge_count` of them take up room

cdef struct Tree:
    void* block
    char* start  # of the nodes, within the block
    size_t state_room, size, used  # in bytes
    int count
    u64* table  # open addressing: the top half of a key over an offset, or 0
    u64 table_size


cdef inline Node* node_at(const Tree* tree, u32 offset) noexcept nogil:
    return <Node*>(tree.start + offset)


cdef inline u32 offset_of(const Tree* tree, const Node* node) noexcept nogil:
    return <const char*>node - tree.start


cdef inline void* state_of(const Tree* tree, const Node* node) noexcept nogil:
    return <char*>node - tree.state_room


cdef inline size_t room_for(const Tree* tree, int edges) noexcept nogil:
    return tree.state_room + sizeof(Node) - (MAX_EDGES - edges) * sizeof(Edge)


cdef inline Node* first_node(const Tree* tree) noexcept nogil:
    return node_at(tree, tree.state_room)


cdef inline Node* node_after(const Tree* tree, const Node* node) noexcept nogil:
    return <Node*>(<char*>node + room_for(tree, node.edge_count))


cdef inline Node* next_free(const Tree* tree) noexcept nogil:
    return node_at(tree, tree.used + tree.state_room)


cdef inline bint has_room(const Tree* tree, int nodes) noexcept nogil:
    return tree.used + nodes * room_for(tree, MAX_EDGES) <= tree.size


cdef inline void prefetch_node(const Node* node) noexcept nogil:
    """Fetches its head and its first edges at once, and not one after another."""
    cdef int line
    for line in range(4):
        prefetch(<const char*>node + 64 * line)


cdef inline bint allocate_tree(Tree* tree, size_t state_size, size_t memory) noexcept nogil:
    """The system maps a page only when it is first used, so a short search pays little for a large limit."""
    cdef size_t largest_table = FIRST_TABLE_SIZE
    tree.state_room, tree.size = (state_size + 31 + 7) // 8 * 8, memory  # a key reads up to 31 zeros past a state
    while largest_table < 2 * memory // room_for(tree, 0):
        largest_table *= 2
    tree.block, tree.table = malloc(memory + PAGE), <u64*>calloc(largest_table, sizeof(u64))
    if tree.block == NULL or tree.table == NULL:
        return False
    tree.start = on_large_pages(tree.block, memory)
    clear(tree)
    return True


cdef inline void free_tree(Tree* tree) noexcept nogil:
    free(tree.block)
    free(tree.table)


cdef inline void clear(Tree* tree) noexcept nogil:
    tree.used = tree.count = 0
    tree.table_size = FIRST_TABLE_SIZE
    rebuild_table(tree)


cdef inline u64* table_entry(const Tree* tree, u64 key) noexcept nogil:
    """The key's, or the empty one where it would go."""
    cdef u64 place = key >> 1
    cdef u64* entry
    while True:
        entry = &tree.table[place & (tree.table_size - 1)]
        if not entry[0] or (not (entry[0] ^ key) >> 32 and node_at(tree, <u32>entry[0]).key == key):
            return entry
        place += 1


cdef inline Node* find(const Tree* tree, u64 key) noexcept nogil:
    cdef u32 offset = <u32>table_entry(tree, key)[0]
    return NULL if offset == NO_NODE else node_at(tree, offset)


cdef inline void rebuild_table(Tree* tree) noexcept nogil:
    cdef Node* node = first_node(tree)
    memset(tree.table, 0, tree.table_size * sizeof(u64))
    while node != next_free(tree):
        if node.key:
            table_entry(tree, node.key)[0] = node.key >> 32 << 32 | offset_of(tree, node)
        node = node_after(tree, node)


cdef inline Node* draft(Tree* tree, const void* state) noexcept nogil:
    """The next free node, with a copy of a state that has zeros after it. It is free until `insert_node`."""
    memcpy(tree.start + tree.used, state, tree.state_room)
    return next_free(tree)


cdef inline void insert_node(Tree* tree, Node* node) noexcept nogil:
    """The draft takes the place of any node with its key."""
    cdef u64* entry = table_entry(tree, node.key)
    if entry[0]:
        node_at(tree, <u32>entry[0]).key = 0
    else:
        tree.count += 1
    entry[0] = node.key >> 32 << 32 | offset_of(tree, node)
    tree.used += room_for(tree, node.edge_count)
    if 2 * <u64>tree.count > tree.table_size:
        tree.table_size *= 2
        rebuild_table(tree)


cdef inline void prune(Tree* tree) noexcept nogil:
    """Frees half of the memory or more, from the least visited nodes. Their edges keep their values."""
    cdef u32 least = 1
    cdef int place
    cdef Node* node
    cdef Node* end
    cdef Node* following
    while tree.used > tree.size // 2:
        node, end = first_node(tree), next_free(tree)
        tree.used = tree.count = 0
        while node != end:
            following = node_after(tree, node)
            if node.key and node.visits >= least:
                for place in range(node.opened):
                    node.edges[place].child = NO_NODE
                memmove(tree.start + tree.used, state_of(tree, node), <char*>following - <char*>node)
                tree.used += <char*>following - <char*>node
                tree.count += 1
            node = following
        least *= 2
    rebuild_table(tree)
