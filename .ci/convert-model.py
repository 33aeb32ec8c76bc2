"""Converts SmolLM2, the tests' chat model, from safetensors to GGUF for llama.cpp.

Usage: convert-model.py MODEL_DIRECTORY OUTPUT_PATH
"""

import json
import sys
from pathlib import Path

import gguf
import numpy

QUANTIZATION = gguf.GGMLQuantizationType.Q8_0


def read_json(path: Path) -> dict:
    return json.loads(path.read_text(encoding="utf-8"))


def add_config(writer: gguf.GGUFWriter, config: dict) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def add_tokenizer(writer: gguf.GGUFWriter, directory: Path) -> None:
    tokenizer = read_json(directory / "tokenizer.json")
    vocabulary = tokenizer["model"]["vocab"]
    special_tokens = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special_tokens else gguf.TokenType.NORMAL for token in tokens])
    gguf.SpecialVocab(directory, load_merges=True).add_to_gguf(writer, quiet=True)


def add_tensors(writer: gguf.GGUFWriter, path: Path, config: dict) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head_size = config["hidden_size"] // config["num_attention_heads"]
    with gguf.utility.SafetensorsLocal(path) as tensors:
        for name, tensor in tensors.items():
            values = gguf.dequantize(tensor.mmap_bytes(), gguf.GGMLQuantizationType.BF16).reshape(tensor.shape)
            if name.endswith(("q_proj.weight", "k_proj.weight")):
                # llama.cpp rotates adjacent pairs of a head's dimensions; Transformers rotates its two halves.
                values = values.reshape(-1, 2, head_size // 2, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
            gguf_name = names.get_name(name, try_suffixes=(".weight",))
            if values.ndim == 1:
                writer.add_tensor(gguf_name, values.astype(numpy.float32))
            else:
                writer.add_tensor(gguf_name, gguf.quantize(values, QUANTIZATION), raw_dtype=QUANTIZATION)


def convert_model(directory: Path, output_path: Path) -> None:
    config = read_json(directory / "config.json")
    temporary_path = output_path.with_suffix(".tmp")
    writer = gguf.GGUFWriter(temporary_path, "llama")
    add_config(writer, config)
    add_tokenizer(writer, directory)
    add_tensors(writer, directory / "model.safetensors", config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    temporary_path.rename(output_path)


if __name__ == "__main__":
    convert_model(Path(sys.argv[1]), Path(sys.argv[2]))
