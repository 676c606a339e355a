cimport cython

from game.bot._chance cimport Chance
from game.bot._judge cimport Judge
from game.bot._table cimport Table

cdef int EXPERT, CASUAL, SOUND, NOVICE, ACE, SLIP_ODDS, OVERSIGHT_ODDS
cdef double SOUND_SHARE


@cython.final
cdef class Chooser:
    cdef Table table
    cdef Judge judge
    cdef readonly bint plans_to_deal

    cpdef list plan(self, int layout, int style, Chance chance)
    cdef int choose(self, int layout, int style, Chance chance) noexcept nogil
    cdef int _casually(self, int layout, Chance chance) noexcept nogil
    cdef int _soundly(self, int layout, Chance chance) noexcept nogil
    cdef int _best(self, int settled) noexcept nogil
    cdef int _greedily(self, int layout, bint by_tips, Chance chance) noexcept nogil
    cdef bint _is_done(self, int index) noexcept nogil
    cdef int _filling_move(self, int index, bint by_tips, Chance chance) noexcept nogil
