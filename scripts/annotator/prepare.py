"""Download the pretrained encoder and convert it.

Usage: python prepare.py WORK_DIRECTORY

Writes the vocabulary and the frozen word embeddings to assets/annotator, and base.safetensors to WORK_DIRECTORY.
"""

import json
import sys
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from model import ACTIVATION_LIMIT, MAX_TOKENS, quantize_rows
from safetensors.torch import load_file, save_file

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
ASSET_DIRECTORY = Path(__file__).parents[2] / "assets/annotator"
LAYER_COUNT = 6
MODULE_NAMES = {
    "attention_output": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "output_norm": "output.LayerNorm",
}


def convert_model(work_directory: Path) -> None:
    source = load_file(hf_hub_download(BASE_MODEL, "model.safetensors"))
    tokenizer = json.loads(Path(hf_hub_download(BASE_MODEL, "tokenizer.json")).read_text())
    (ASSET_DIRECTORY / "tokenizer.json").write_text(json.dumps(tokenizer, separators=(",", ":")))
    words, scales = quantize_rows(source["embeddings.word_embeddings.weight"], ACTIVATION_LIMIT)
    embeddings = {"words": words.to(torch.int8), "word_scales": scales[:, 0].contiguous()}
    save_file(embeddings, ASSET_DIRECTORY / "embeddings.safetensors", {"base": BASE_MODEL})

    positions = source["embeddings.position_embeddings.weight"][:MAX_TOKENS]
    base = {"positions": positions + source["embeddings.token_type_embeddings.weight"][0]}
    for part in ("weight", "bias"):
        base[f"embedding_norm.{part}"] = source[f"embeddings.LayerNorm.{part}"]
        for index in range(LAYER_COUNT):
            prefix = f"encoder.layer.{index}"
            projections = [source[f"{prefix}.attention.self.{name}.{part}"] for name in ("query", "key", "value")]
            base[f"layers.{index}.qkv.{part}"] = torch.cat(projections)
            for name, source_name in MODULE_NAMES.items():
                base[f"layers.{index}.{name}.{part}"] = source[f"{prefix}.{source_name}.{part}"]
    for name in [name for name, tensor in base.items() if name.startswith("layers") and tensor.dim() == 2]:
        integers, scales = quantize_rows(base[name], ACTIVATION_LIMIT)
        base |= {name: integers.to(torch.int8), name.replace(".weight", ".scale"): scales}
    save_file(base, work_directory / "base.safetensors")


if __name__ == "__main__":
    convert_model(Path(sys.argv[1]))
