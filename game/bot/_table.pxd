cimport cython

cdef int ALONE, ACE, MOST_SETTLED, MOST_WITH_KEPT, MOVE
cdef long long PRIME


@cython.final
cdef class Table:
    cdef bint only_aces_move, win_needs_empty_stock
    cdef int[128] under
    cdef int[4] unseen
    cdef int deals_left
    cdef int[2048] found, keys, parents, moves, kept
    cdef int[256] actions
    cdef int length

    cpdef int lay(self, columns, unseen)
    cdef int deal(self, int layout, int a, int b, int c, int d) noexcept nogil
    cdef void take_back(self, int dealt) noexcept nogil
    cdef int count(self, int layout) noexcept nogil
    cdef bint is_won(self, int layout) noexcept nogil
    cdef bint is_empty(self, int layout, int column) noexcept nogil
    cdef bint can_uncover(self, int layout, int column) noexcept nogil
    @cython.locals(has_gap=cython.bint, has_cover=cython.bint)
    cdef bint is_played_out(self, int layout) noexcept nogil
    @cython.locals(mixed=cython.longlong)
    cdef long long fingerprint(self, int layout) noexcept nogil
    cdef int explore(self, int layout, int start, bint mirrors) noexcept nogil
    cdef void begin(self, int index, int layout) noexcept nogil
    cdef void follow(self, int index, int parent, int move) noexcept nogil
    cdef int keep(self, int layout, int settled) noexcept nogil
    cdef void trace(self, int layout, int index) noexcept nogil
    cdef void _add(self, int index, int layout, int parent, int move, int kept) noexcept nogil
    cdef bint _is_new(self, int start, int index, bint mirrors) noexcept nogil
    @cython.locals(beaten=cython.bint)
    cdef int _settle(self, int layout, int kept, bint noting) noexcept nogil
    cdef int _move(self, int layout, int move) noexcept nogil
    cdef void _note(self, int action) noexcept nogil


cdef int _key(int layout) noexcept nogil
