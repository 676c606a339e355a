cimport cython

from game.bot._features cimport Features


@cython.final
cdef class Network:
    cdef Features features
    cdef float[36992] rows
    cdef float[2048] links
    cdef float[384] biases
    cdef float[66] outputs
    cdef float[256] groups, group_blame
    cdef float[64] pooled, pooled_blame
    cdef float[32] hidden, hidden_blame
    cdef double win, closeness

    @cython.locals(value=cython.float)
    cdef void estimate(self, int layout) noexcept nogil
    cdef void _add_card(self, int index, int group, int half) noexcept nogil
    @cython.locals(value=cython.float, blame=cython.float, win_error=cython.float, closeness_error=cython.float)
    cdef void learn(self, int layout, double win, double closeness, double rate) noexcept nogil
    cdef void _nudge(self, int row, int group) noexcept nogil


cdef double _squash(double logit) noexcept nogil
