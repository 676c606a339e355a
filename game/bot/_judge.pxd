cimport cython

from game.bot._chance cimport Chance
from game.bot._network cimport Network
from game.bot._table cimport Table

cdef double CLOSENESS_WORTH, PER_CARD, KEEPING_DOUBT
cdef int SLIP_ODDS, OVERSIGHT_ODDS


@cython.final
cdef class Judge:
    cdef Table table
    cdef Network network
    cdef double[53] closeness_of
    cdef int[4] last_cards
    cdef long long[4093] met
    cdef int[4093] chosen
    cdef double win, closeness
    cdef int options
    cdef readonly bint plans_to_deal

    cpdef list plan(self, int layout, Chance slips)
    cpdef double worth(self, int layout)
    cdef int choose(self, int layout, bint appraising) noexcept nogil
    cdef int choose_casually(self, int layout, Chance slips) noexcept nogil
    cdef int _best(self, int start, int end) noexcept nogil
    cdef void _appraise(self, int layout, int free) noexcept nogil
    cdef void _try_last_deal(self, int layout, int free) noexcept nogil
