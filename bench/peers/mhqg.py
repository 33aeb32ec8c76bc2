"""Querist's mhqg-ae in PyTorch, on the weights of a Querist model directory. Shared by the training and decoding peers."""
import json
import math

import torch
import torch.nn.functional as F
from safetensors.torch import load_file
from torch.nn.utils.rnn import pad_sequence

BOUNDARY = 1
SLOT_MARKS = 34
MAX_TOKENS = 64


def pad(batch, key, value=0):
    return pad_sequence([torch.tensor(example[key]) for example in batch], batch_first=True, padding_value=value)


def source_tensors(batch):
    lengths = torch.tensor([len(example["ids"]) for example in batch])
    present = torch.arange(int(lengths.max())) < lengths[:, None]
    levels = torch.tensor([example["level"] for example in batch])
    return pad(batch, "ids"), pad(batch, "marks").float(), levels, present[:, None, None, :]


class Model:
    def __init__(self, directory):
        with open(f"{directory}/model.json") as file:
            description = json.load(file)
        self.settings, self.level_count = description["settings"], len(description["levels"])
        self.w = load_file(f"{directory}/weights.safetensors")
        self.width, self.heads, self.dropout = self.settings["width"], self.settings["heads"], 0.0
        angles = torch.arange(MAX_TOKENS)[:, None] / 10000 ** (torch.arange(0, self.width, 2) / self.width)
        self.positions = torch.stack([angles.sin(), angles.cos()], -1).flatten(1)

    def dense(self, name, x):
        return F.linear(x, self.w[f"{name}.weight"], self.w[f"{name}.bias"])

    def perceptron(self, name, x):
        return self.dense(f"{name}.out", F.relu(self.dense(f"{name}.in", x)))

    def norm(self, name, x):
        return F.layer_norm(x, [self.width], self.w[f"{name}.norm.gain"], self.w[f"{name}.norm.bias"])

    def drop(self, x):
        return F.dropout(x, self.dropout) if self.dropout else x

    def look_up(self, name, ids):
        return F.embedding(ids, self.w[name]) * math.sqrt(self.width)

    def split(self, name, x):
        return self.dense(name, x).unflatten(-1, (self.heads, -1)).transpose(1, 2)

    def keys_values(self, name, x):
        return self.split(f"{name}.keys", x), self.split(f"{name}.values", x)

    def attention(self, name, x, cache, **masking):
        heads = F.scaled_dot_product_attention(self.split(f"{name}.queries", x), *cache, **masking)
        return self.drop(self.dense(f"{name}.out", heads.transpose(1, 2).flatten(2)))

    def feed(self, name, x):
        return x + self.drop(self.perceptron(name, self.norm(name, x)))

    def triples(self, ids, marks, levels):
        def entity(column, end):
            is_answer = marks[..., SLOT_MARKS + end, None]
            return self.look_up("entities", ids[..., column]) + self.perceptron("answer", is_answer) * is_answer

        parts = [entity(0, 0), self.look_up("predicates", ids[..., 1]), entity(2, 1), self.look_up("filling", ids[..., 1])]
        added = F.linear(marks[..., :SLOT_MARKS], self.w["slots"]) + self.w["encoder.level"].T[levels][:, None]
        return torch.cat(parts, -1) + added * math.sqrt(self.width)

    def encode(self, ids, marks, levels, mask):
        x = self.drop(self.triples(ids, marks, levels))
        for layer in range(self.settings["encoderLayers"]):
            name = f"encoder.{layer}.self"
            y = self.norm(name, x)
            x = self.feed(f"encoder.{layer}.feed", x + self.attention(name, y, self.keys_values(name, y), attn_mask=mask))
        x = self.norm("encoder", x)
        return [self.keys_values(f"decoder.{layer}.cross", x) for layer in range(self.settings["decoderLayers"])]

    def difficulties(self):
        return self.perceptron("difficulty", torch.eye(self.level_count))

    def decode(self, previous, levels, memory, mask, past=None, position=0):
        """With `past`, reads one token a row and extends the cache in place."""
        positions = self.positions[position : position + previous.shape[1]]
        x = self.drop(self.look_up("words", previous) + positions + self.difficulties()[levels][:, None])
        for layer in range(self.settings["decoderLayers"]):
            own, cross = f"decoder.{layer}.self", f"decoder.{layer}.cross"
            y = self.norm(own, x)
            cache = self.keys_values(own, y)
            if past is not None:
                cache = past[layer] = [torch.cat(pair, 2) for pair in zip(past[layer], cache)] if position else cache
            x = x + self.attention(own, y, cache, is_causal=past is None)
            x = x + self.attention(cross, self.norm(cross, x), memory[layer], attn_mask=mask)
            x = self.feed(f"decoder.{layer}.feed", x)
        return F.linear(self.norm("decoder", x), self.w["words"], self.w["words.bias"])
