"""llama.cpp must give the same text through CUDA as on its CPU back end: llama_text.py FOLDER

The model is SmolLM2-135M-Instruct (Hugging Face, Apache-2.0), which is written to FOLDER in
llama.cpp's format, once with weights of 16 bits and once with weights of 8.
"""

import json
import sys
from pathlib import Path

import gguf
import llama_cpp
import numpy as np
import safetensors
from huggingface_hub import hf_hub_download

PROMPT = "The first ten letters of the English alphabet, in order, are a, b,"
TOKENS = 24


def fetch(name):
    return Path(hf_hub_download("HuggingFaceTB/SmolLM2-135M-Instruct", name)).read_bytes()


def describe(writer, config):
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    tokenizer = json.loads(fetch("tokenizer.json"))
    vocabulary = tokenizer["model"]["vocab"]
    special = {token["id"] for token in tokenizer["added_tokens"]}
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(vocabulary, key=vocabulary.get))
    writer.add_token_types(
        [kinds.CONTROL if i in special else kinds.NORMAL for i in range(len(vocabulary))]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])


def convert(path, weight_type):
    config = json.loads(fetch("config.json"))
    head_size = config["hidden_size"] // config["num_attention_heads"]
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    writer = gguf.GGUFWriter(path, "llama")
    describe(writer, config)
    for name, tensor in safetensors.deserialize(fetch("model.safetensors")):
        assert tensor["dtype"] == "BF16"
        bits = np.frombuffer(tensor["data"], np.uint16).astype(np.uint32) << 16
        values = bits.view(np.float32).reshape(tensor["shape"])
        # llama.cpp rotates neighbouring rows of a head, where the model pairs the head's halves.
        if "q_proj" in name or "k_proj" in name:
            halves = values.reshape(-1, 2, head_size // 2, values.shape[1])
            values = halves.swapaxes(1, 2).reshape(values.shape)
        kind = weight_type if values.ndim == 2 else gguf.GGMLQuantizationType.F32
        name = names.get_name(name, try_suffixes=[".weight"])
        writer.add_tensor(name, gguf.quantize(values, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def generate(path, on_device):
    model = llama_cpp.Llama(
        str(path),
        n_ctx=256,
        n_gpu_layers=-1 if on_device else 0,
        offload_kqv=on_device,
        op_offload=on_device,
        verbose=False,
    )
    return model(PROMPT, max_tokens=TOKENS, temperature=0)["choices"][0]["text"]


assert llama_cpp.llama_supports_gpu_offload(), "llama.cpp found no CUDA device"
for weight_type in gguf.GGMLQuantizationType.Q8_0, gguf.GGMLQuantizationType.F16:
    path = Path(sys.argv[1]) / f"smollm2-{weight_type.name}.gguf"
    if not path.exists():
        convert(path.with_suffix(".part"), weight_type)
        path.with_suffix(".part").rename(path)
    expected, text = generate(path, on_device=False), generate(path, on_device=True)
    print(f"{weight_type.name}: {text!r}")
    assert expected.startswith(" c, d, e"), expected
    assert text == expected, expected
print("PASS")
