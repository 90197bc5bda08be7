"""Keep the C allocator from hoarding memory."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def release_large_blocks() -> None:
    """Left alone, glibc raises these bounds to the largest block freed so far, and every thread
    then keeps the peak of its largest photo for good.
    """
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 4 * 2**20)
        libc.mallopt(_M_TRIM_THRESHOLD, 8 * 2**20)
