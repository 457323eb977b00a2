"""The process that holds the model, so that a crash in llama.cpp does not end the game.

It reads its orders as one line of JSON, answers with one, and ends when its input closes, which
happens however the game ends.
"""

import json
import os
import sys
from pathlib import Path
from threading import Thread

import psutil
import xllamacpp

from oracle.gm.local.catalog import SLOTS, gigabytes, memory_needed

_FEW_CORES = 4


def _threads() -> int:
    if (chosen := os.environ.get("ORACLE_THREADS", "")).isdecimal() and int(chosen):
        return int(chosen)
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(usable, max(psutil.cpu_count(logical=False) or 1, _FEW_CORES))


def _free_memory() -> int:
    gpu = xllamacpp.ggml_backend_dev_type.GGML_BACKEND_DEVICE_TYPE_GPU
    on_gpus = sum(d["memory_free"] for d in xllamacpp.get_device_info() if d["type"] == gpu)
    return int(psutil.virtual_memory().available + on_gpus)


def _load(file: str, key: str, context: int) -> xllamacpp.Server:
    # By default it puts as many layers on a GPU as fit there.
    params = xllamacpp.CommonParams()
    params.model.path = file
    params.hostnames, params.port, params.api_keys = ["127.0.0.1"], 0, [key]
    params.ui = params.endpoint_slots = False
    params.verbosity = 1  # Errors only.
    params.n_ctx, params.n_parallel, params.kv_unified = context, len(SLOTS), True
    params.cache_idle_slots, params.cache_ram_mib = False, 0
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = _threads()
    params.enable_reasoning = 0
    params.default_template_kwargs = {"enable_thinking": "false"}
    return xllamacpp.Server(params)


def _leave_with_the_game() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main() -> None:
    orders = json.loads(sys.stdin.readline())
    watch = Thread(target=_leave_with_the_game, daemon=True)
    watch.start()
    needed, free = memory_needed(Path(orders["file"]).stat().st_size), _free_memory()
    if free < needed:
        lack = f"it needs {gigabytes(needed)} of memory, and {gigabytes(free)} is free"
        print(json.dumps({"error": lack}), flush=True)
        return
    server = _load(**orders)
    print(json.dumps({"address": server.listening_address}), flush=True)
    watch.join()


if __name__ == "__main__":
    main()
