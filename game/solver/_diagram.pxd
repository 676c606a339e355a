cimport cython

cdef int NOTHING, END, GONE, LEVEL, FEWEST, EMPTIES, ALL_COLUMNS
cdef int CLOSE, STRIP, BEATEN, VACANT, WITHIN, STEPS_PER_LOOK


@cython.final
cdef class Diagram:
    cdef int[::1] nodes, unique, memo
    cdef int count, most_nodes, slots
    cdef int[::1] beats, first_loser, first_winner, movable, branches
    cdef double deadline
    cdef int steps_to_look
    cdef bint spent

    cpdef int close(self, int layouts) except -1
    cpdef int within(self, int layouts, int most) except -1
    @cython.locals(branch=cython.int, met=cython.int)
    cpdef bint contains(self, int layouts, dict layout) except -1

    cdef inline int _like(self, int node, int b0, int b1, int b2, int b3, int gone) noexcept nogil
    cdef int _node(self, int level, int b0, int b1, int b2, int b3, int gone) noexcept nogil
    cdef inline int _node_slot(self, int level, int b0, int b1, int b2, int b3, int gone) noexcept nogil
    cdef inline int _hash(self, long long a, long long b) noexcept nogil
    cdef void _double_slots(self) noexcept nogil
    cdef inline int _recall(self, int node, int key) noexcept nogil
    cdef inline int _remember(self, int node, int key, int result) noexcept nogil
    cdef int _union(self, int a, int b) noexcept nogil
    cdef int _within(self, int node, int most) noexcept nogil
    cdef int _vacant(self, int node, int column) noexcept nogil
    cdef int _beaten(self, int node, int open, int card) noexcept nogil
    cdef int _strip(self, int node, int open, int card) noexcept nogil
    cdef int _close_under(self, int node, int open, int card, int column) noexcept nogil
    cdef int _close(self, int node, int open) noexcept nogil
