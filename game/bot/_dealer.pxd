cimport cython

from game.bot._chance cimport Chance
from game.bot._chooser cimport Chooser
from game.bot._judge cimport Judge
from game.bot._table cimport Table

cdef int DEAL, EXPLORING_ODDS


@cython.final
cdef class Dealer:
    cdef Table table
    cdef Judge judge
    cdef Chooser chooser
    cdef int[52] stock
    cdef int[4] unseen
    cdef int opening, deals

    cpdef void load(self, columns, stock) except *
    cpdef tuple play(self, int style, Chance chance)
    @cython.locals(wins=cython.int)
    cpdef int simulate(self, int tries, int style, Chance chance) except -1
    @cython.locals(count=cython.int)
    cpdef int count_key_decisions(self) except -1
    cpdef void train(self, int games, double rate, Chance chance) except *
    cdef void _learn_from_a_game(self, double rate, Chance chance) noexcept nogil
    cdef int _restart(self) noexcept nogil
    cdef int _deal(self, int layout) noexcept nogil
