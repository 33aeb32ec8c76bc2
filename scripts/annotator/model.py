"""A BERT encoder with the arithmetic of src/ml/encoder, and the files that the latter loads."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

MAX_TOKENS = 128
HEAD_WIDTH = 32
GELU_HALF_WIDTH = 2.62
WEIGHT_LIMIT = 63
ACTIVATION_LIMIT = 127
DROPOUT = 0.1


def quantize_rows(values: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    """Return integers in [-limit, limit] and one scale for each row."""
    scales = values.abs().amax(-1, keepdim=True).clamp(min=1e-6) / limit
    return (values / scales).round(), scales


def round_trip(values: Tensor, limit: int) -> Tensor:
    """Quantize and dequantize, with a straight-through gradient."""
    integers, scales = quantize_rows(values.detach(), limit)
    return values + (integers * scales - values.detach())


def apply_gelu(values: Tensor) -> Tensor:
    """GELU with a quintic smoothstep for the Gaussian CDF."""
    u = (values / GELU_HALF_WIDTH).clamp(-1, 1)
    square = u * u
    return values * (0.5 + u * (15 / 16 + square * (square * (3 / 16) - 10 / 16)))


class QuantizedLinear(nn.Linear):
    """Computes in float while training, and as the WebAssembly kernels do in evaluation mode."""

    def forward(self, values: Tensor) -> Tensor:
        if self.training:
            return super().forward(values)
        weight = round_trip(self.weight, WEIGHT_LIMIT)
        return functional.linear(round_trip(values, ACTIVATION_LIMIT), weight, self.bias)


class Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.qkv = QuantizedLinear(width, 3 * width)
        self.attention_output = QuantizedLinear(width, width)
        self.attention_norm = nn.LayerNorm(width, 1e-12)
        self.up = QuantizedLinear(width, 4 * width)
        self.down = QuantizedLinear(4 * width, width)
        self.output_norm = nn.LayerNorm(width, 1e-12)
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, state: Tensor, mask: Tensor, output_length: int | None) -> Tensor:
        query, key, value = self.qkv(state).unflatten(-1, (3, -1, HEAD_WIDTH)).permute(2, 0, 3, 1, 4)
        query, state = query[:, :, :output_length], state[:, :output_length]
        context = functional.scaled_dot_product_attention(query, key, value, mask)
        state = self.attention_norm(state + self.dropout(self.attention_output(context.transpose(1, 2).flatten(2))))
        activation = functional.gelu if self.training else apply_gelu
        return self.output_norm(state + self.dropout(self.down(activation(self.up(state)))))


class Model(nn.Module):
    """The word embeddings are frozen. `head_sizes` gives the number of outputs of each linear head."""

    def __init__(self, embeddings_path: Path, base_path: Path, head_sizes: dict[str, int]) -> None:
        super().__init__()
        embeddings = load_file(embeddings_path)
        self.register_buffer("words", embeddings["words"] * embeddings["word_scales"][:, None], persistent=False)
        base = load_file(base_path)
        width = self.words.shape[1]
        self.positions = nn.Parameter(torch.empty(MAX_TOKENS, width))
        self.embedding_norm = nn.LayerNorm(width, 1e-12)
        self.layers = nn.ModuleList(Layer(width) for name in base if name.endswith("qkv.weight"))
        for name in [name for name in base if name.endswith(".scale")]:
            weight_name = name.replace(".scale", ".weight")
            base[weight_name] = base[weight_name] * base.pop(name)
        self.load_state_dict(base)
        self.heads = nn.ModuleDict({name: nn.Linear(width, size) for name, size in head_sizes.items()})

    def forward(self, token_ids: Tensor) -> Tensor:
        """Return the final state of each sequence's first token. Token 0 is padding."""
        state = self.embedding_norm(self.words[token_ids] + self.positions[: token_ids.shape[1]])
        state = functional.dropout(state, DROPOUT, self.training)
        mask = (token_ids != 0)[:, None, None]
        for layer in self.layers:
            state = layer(state, mask, 1 if layer is self.layers[-1] else None)
        return state[:, 0]

    def restore(self, path: Path) -> dict[str, Tensor]:
        """Load the weights that `save` wrote, and return its extra tensors."""
        tensors = load_file(path)
        for name in [name for name in tensors if name.endswith(".scale")]:
            weight_name = name.replace(".scale", ".weight")
            shape = tensors[weight_name].shape
            integers = tensors[weight_name].view(shape[0] // 8, -1, 8, 4).transpose(1, 2).reshape(shape)
            tensors[weight_name] = (integers - WEIGHT_LIMIT - 1) * tensors.pop(name)[:, None]
        self.load_state_dict({name: tensors.pop(name) for name in self.state_dict()})
        return tensors

    def save(self, path: Path, extra_tensors: dict[str, Tensor], metadata: dict[str, str]) -> None:
        """Write the weights, packed for the `multiply` kernel."""
        tensors = self.state_dict() | extra_tensors
        for name, module in self.named_modules():
            if isinstance(module, QuantizedLinear):
                integers, scales = quantize_rows(module.weight.detach(), WEIGHT_LIMIT)
                blocks = (integers + WEIGHT_LIMIT + 1).to(torch.int8).unflatten(0, (-1, 8)).unflatten(2, (-1, 4))
                tensors[f"{name}.weight"] = blocks.transpose(1, 2).reshape(integers.shape)
                tensors[f"{name}.scale"] = scales[:, 0]
        save_file({name: tensor.cpu().contiguous() for name, tensor in tensors.items()}, path, metadata)
