"""The fastest loop. Nothing outside this folder uses Numba."""
