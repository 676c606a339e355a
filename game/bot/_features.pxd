cimport cython

from game.bot._table cimport Table

cdef int ACE
cdef int PLACE, PROSPECTS, HIGHER, TIME, LOWER, SUIT_ACE, COLUMN, SUIT, SUIT_TIME, ROWS


@cython.final
cdef class Features:
    cdef Table table
    cdef int time, count
    cdef int[52] cards, columns, depths
    cdef int[312] card_rows
    cdef int[4] column_rows, heights
    cdef int[8] suit_rows
    cdef int[4] suit_sizes
    cdef int[52] suit_members

    cdef void read(self, int layout) noexcept nogil
    cdef void _read_card(self, int index) noexcept nogil


cdef int _bits(int ranks) noexcept nogil
