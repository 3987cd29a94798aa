"""The GPUs of a Linux machine."""

import os
import re
import sys
from functools import cache

_GPU = re.compile(r"nvidia.*|dri|kfd|dxg|accel.*|infiniband")


@cache
def gpu_devices() -> list[str]:
    names = os.listdir("/dev") if sys.platform == "linux" else []
    return [f"/dev/{name}" for name in names if _GPU.fullmatch(name)]
