"""The GPUs of a Linux machine."""

import os
import re
from functools import cache

_GPU = re.compile(r"nvidia.*|dri|kfd|dxg|accel.*|infiniband")


@cache
def gpu_devices() -> list[str]:
    return [f"/dev/{name}" for name in os.listdir("/dev") if _GPU.fullmatch(name)]
