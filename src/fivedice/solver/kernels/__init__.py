"""The parts of the kernels, the loops that Numba compiles. Each kernel lives beside its caller.

Kernels take every rule as an argument, and allocate nothing. Importing any of this loads Numba.
"""
