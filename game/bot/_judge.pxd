cimport cython

from game.bot._network cimport Network
from game.bot._table cimport Table

cdef double CLOSENESS_WORTH, PER_CARD, KEEPING_DOUBT, KEY_SHARE
cdef int MEMORY


@cython.final
cdef class Judge:
    cdef Table table
    cdef Network network
    cdef double[53] closeness_of
    cdef int[4] last_cards
    cdef long long[16381] met
    cdef double[16381] ratings
    cdef double win, closeness
    cdef int options
    cdef readonly int ways

    cpdef double worth(self, int layout)
    cpdef double best_worth(self, int layout)
    cdef double recall(self, int layout, int free) noexcept nogil
    cpdef bint is_key(self, int layout) noexcept nogil
    cdef int choose(self, int layout, bint appraising) noexcept nogil
    cdef int _best(self, int start, int end) noexcept nogil
    cdef void _appraise(self, int layout, int free) noexcept nogil
    cdef void _try_last_deal(self, int layout, int free) noexcept nogil
