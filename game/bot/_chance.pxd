cimport cython

cdef unsigned long long MULTIPLIER, MASK


@cython.final
cdef class Chance:
    cdef unsigned long long state

    cpdef void seed(self, unsigned long long seed)
    cpdef int below(self, int bound) noexcept nogil
