"""A GGUF model of a few kilobytes. It writes nonsense, but llama.cpp loads and runs it."""

import gguf
import numpy as np
from gguf.vocab import bytes_to_unicode

_WIDTH = 32
_TEMPLATE = "{% for m in messages %}{{ m['role'] }}: {{ m['content'][-200:] }}\n{% endfor %}"


def write_model(path):
    tokens = [*bytes_to_unicode().values(), "ab", "<end>"]
    out = gguf.GGUFWriter(path, "llama")
    out.add_block_count(1)
    out.add_context_length(4096)
    out.add_embedding_length(_WIDTH)
    out.add_feed_forward_length(_WIDTH)
    out.add_head_count(1)
    out.add_layer_norm_rms_eps(1e-5)
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smollm")
    out.add_token_list(tokens)
    out.add_token_merges(["a b"])
    out.add_bos_token_id(len(tokens) - 1)
    out.add_eos_token_id(len(tokens) - 1)
    out.add_chat_template(_TEMPLATE)
    # Whatever it has read, the likeliest token is "ab".
    embeddings = np.full((len(tokens), _WIDTH), 0.1, dtype=np.float32)
    embeddings[-2] = 2
    out.add_tensor("token_embd.weight", embeddings)
    for name in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"):
        out.add_tensor(f"{name}.weight", np.ones(_WIDTH, dtype=np.float32))
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
        out.add_tensor(f"blk.0.{name}.weight", np.zeros((_WIDTH, _WIDTH), dtype=np.float32))
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()
    return path
