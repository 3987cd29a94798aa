"""The GPUs that this process may use, and the real device behind each one's number."""

import os
import re
import subprocess
import sys
from functools import cache

VISIBLE = "CUDA_VISIBLE_DEVICES"
_DEVICE = re.compile(r"nvidia.*|dri|kfd|dxg|accel.*|infiniband")


def gpus() -> list[str]:
    """The devices that this process may hand out, as CUDA names them."""
    if (visible := os.environ.get(VISIBLE)) is not None:
        return [device for device in visible.split(",") if device not in ("", "-1")]
    return list(_uuids())


def identity(device: str) -> str:
    """A name that every process of the host has for the device. Where SLURM confines jobs, each has a GPU 0."""
    return _uuids().get(device, device)


@cache
def _uuids() -> dict[str, str]:
    """Number -> UUID, for the devices within this process's reach."""
    try:
        listed = subprocess.check_output(
            ["nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader"], stderr=subprocess.DEVNULL, text=True
        )
    except (OSError, subprocess.CalledProcessError):  # there is no driver
        return {}
    return {str(number): uuid for number, uuid in enumerate(listed.split())}


@cache
def gpu_devices() -> list[str]:
    """The device files that a contained command needs for them."""
    names = os.listdir("/dev") if sys.platform == "linux" else []
    return [f"/dev/{name}" for name in names if _DEVICE.fullmatch(name)]
