"""The models that can be downloaded by name, and where their files are kept."""

from importlib.util import find_spec
from pathlib import Path

from oracle.engine.errors import Refusal
from oracle.engine.names import listed
from oracle.engine.record import record

LOCAL = "local"
GB = 10**9
NO_EXTRA = (
    "The built-in model needs the `local` extra. In oracle's folder, run "
    '`pip install ".[local]"`, or start with `python3 scripts/start.py`.'
)
SLOTS = ("whole", "decision", "speak", "answer", "deed", "look")
"""Each job keeps the start of its prompt in a cache of its own."""
_WORKING_MEMORY = GB // 2


@record
class Listed:
    name: str
    repo: str
    file: str
    size: int
    """In bytes, roughly. The hub gives the exact size."""
    about: str

    def path(self, cache: Path | None) -> Path:
        from platformdirs import user_cache_path

        return (cache or user_cache_path("oracle")) / "models" / self.file


MODELS = {
    model.name: model
    for model in (
        Listed(
            "smollm3-3b",
            "ggml-org/SmolLM3-3B-GGUF",
            "SmolLM3-Q4_K_M.gguf",
            1_900_000_000,
            "for most computers",
        ),
        Listed(
            "qwen3-8b",
            "Qwen/Qwen3-8B-GGUF",
            "Qwen3-8B-Q4_K_M.gguf",
            5_000_000_000,
            "for a GPU; not measured",
        ),
        Listed(
            "qwen3-14b",
            "Qwen/Qwen3-14B-GGUF",
            "Qwen3-14B-Q4_K_M.gguf",
            9_000_000_000,
            "for a large GPU; not measured",
        ),
    )
}
DEFAULT = next(iter(MODELS))


def is_file_name(model: str) -> bool:
    return model.lower().endswith(".gguf")


def check_name(model: str) -> None:
    if not (model.lower() in MODELS or is_file_name(model) or Path(model).expanduser().is_file()):
        raise Refusal(
            f"There is no built-in model '{model[:60]}'. "
            f"Give a .gguf file, or {listed(MODELS, 'or')}."
        )


def file_of(model: str, cache: Path | None) -> Path:
    known = MODELS.get(model.lower())
    return known.path(cache) if known else Path(model).expanduser()


def to_download(model: str, cache: Path | None) -> Listed | None:
    """The listed model of that name, if its file is not here yet."""
    known = MODELS.get(model.lower())
    return known if known and not known.path(cache).is_file() else None


def installed() -> bool:
    return all(map(find_spec, ("xllamacpp", "huggingface_hub", "psutil")))


def memory_needed(file_size: int) -> int:
    """The least in which it runs at all."""
    return file_size + _WORKING_MEMORY


def gigabytes(size: int) -> str:
    return f"{size / GB:.1f} GB"
