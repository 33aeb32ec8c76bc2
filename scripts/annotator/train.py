"""Fine-tune the encoder on all tasks, calibrate its heads on the dev split, and write encoder.safetensors.

WORK_DIRECTORY holds base.safetensors from prepare.py and examples.json.gz from build-examples.ts.
"""

import argparse
import gzip
import json
import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import batched
from pathlib import Path

import torch
from model import MAX_TOKENS, Model
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

CLS_ID, SEP_ID, MASK_ID = 101, 102, 103
BATCH_SIZES = {"column": 96, "inferred": 64, "statement": 48, "question": 12, "table": 48}
# Tables are costly, as their candidate nouns are encoded with them.
TABLE_STEP_INTERVAL = 4
CLASSIFIERS = {"column": ("role", "columnType", "frame"), "table": ("kind",)}
# The probability of emptying a column's noun, subject and siblings, by segment index.
SEGMENT_DROPOUT = {2: 0.1, 3: 0.15, 4: 0.4}
TOKEN_DROPOUT = 0.04
WARMUP_SHARE = 0.06
NEGATIVE_NOUN_COUNT = 80
NOUN_LOGIT_SCALE = 20
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# Sequences of similar length are padded together in chunks of this size.
CHUNK_SIZE = 256 if DEVICE == "cuda" else 12


def join_segments(segments: list[list[int]]) -> list[int]:
    return [CLS_ID, *(token for segment in segments for token in (*segment, SEP_ID))][:MAX_TOKENS]


def pad_tokens(sequences: list[list[int]]) -> Tensor:
    return pad_sequence([torch.tensor(sequence) for sequence in sequences], batch_first=True).to(DEVICE)


def augment_segments(example: dict) -> list[list[int]]:
    if example["task"] != "column":
        return example["segments"]
    header, *context = example["segments"]
    kept = [[] if random.random() < SEGMENT_DROPOUT.get(index, 0) else part for index, part in enumerate(context, 1)]
    return [header, *([MASK_ID if random.random() < TOKEN_DROPOUT else token for token in part] for part in kept)]


class Annotator(nn.Module):
    def __init__(self, encoder: Model, dataset: dict) -> None:
        super().__init__()
        self.encoder = encoder
        self.noun_tokens = pad_tokens([join_segments(segments) for segments in dataset["noun_segments"]])
        self.shared_noun_count = len(dataset["shared_nouns"])
        # Added to the cosine similarity of a noun that occurs in the table's own name or headers.
        self.own_noun_bonus = nn.Parameter(torch.tensor([0.1]))

    def encode_examples(self, examples: list[dict]) -> Tensor:
        inputs = [augment_segments(item) if self.training else item["segments"] for item in examples]
        sequences = [join_segments(segments) for segments in inputs]
        order = sorted(range(len(sequences)), key=lambda index: len(sequences[index]))
        chunks = [[sequences[index] for index in chunk] for chunk in batched(order, CHUNK_SIZE)]
        return torch.cat([self.encoder(pad_tokens(chunk)) for chunk in chunks])[torch.tensor(order).argsort()]

    def encode_nouns(self, indexes: list[int]) -> Tensor:
        return functional.normalize(self.encoder(self.noun_tokens[indexes]), dim=-1)

    def score_nouns(self, states: Tensor, batch: list[dict]) -> tuple[Tensor, Tensor]:
        """Return the log-probability of each candidate noun, and a mask of the correct ones."""
        shared = range(self.shared_noun_count)
        negatives = random.sample(shared, NEGATIVE_NOUN_COUNT) if self.training else shared
        indexes = sorted({*negatives, *(index for item in batch for index in item["own_nouns"] + item["correct_nouns"])})
        columns = {index: column for column, index in enumerate(indexes)}
        is_own, is_correct = torch.zeros(2, len(batch), len(indexes), dtype=torch.bool)
        for row, item in enumerate(batch):
            is_own[row, [columns[index] for index in item["own_nouns"]]] = True
            is_correct[row, [columns[index] for index in item["correct_nouns"]]] = True
        is_candidate = (is_own | (torch.tensor(indexes) < self.shared_noun_count)).to(DEVICE)
        similarities = functional.normalize(states, dim=-1) @ self.encode_nouns(indexes).T
        logits = NOUN_LOGIT_SCALE * (similarities + self.own_noun_bonus * is_own.to(DEVICE))
        return logits.masked_fill(~is_candidate, -1e4).log_softmax(-1), is_correct.to(DEVICE)

    def compute_loss(self, task: str, states: Tensor, batch: list[dict]) -> Tensor:
        heads = self.encoder.heads
        if task not in CLASSIFIERS:
            targets = collect_targets(batch, "uses")
            losses = functional.binary_cross_entropy_with_logits(heads["uses"](states), targets.float(), reduction="none")
            use_weights = torch.tensor([2, 0.5, 0.3, 0.3, 0.5], device=DEVICE)
            return (losses * (targets >= 0) * use_weights).sum(-1).mean() * batch[0]["weight"]
        loss = sum(
            functional.cross_entropy(heads[name](states), collect_targets(batch, name), ignore_index=-1, label_smoothing=0.03)
            for name in CLASSIFIERS[task]
        )
        if task == "column":
            return loss
        log_probabilities, is_correct = self.score_nouns(states, batch)
        return 0.5 * (loss - log_probabilities.masked_fill(~is_correct, -1e4).logsumexp(-1).mean())


def collect_targets(batch: list[dict], name: str) -> Tensor:
    return torch.tensor([item[name] for item in batch], device=DEVICE)


def cycle_shuffled(items: list[dict]) -> Iterator[dict]:
    while True:
        yield from random.sample(items, len(items))


def train_model(model: Annotator, examples: dict[str, list[dict]], options: argparse.Namespace) -> None:
    step_count, batch_divisor = options.steps, options.batch_divisor
    streams = {task: cycle_shuffled(items) for task, items in examples.items()}
    head_parameters = [parameter for name, parameter in model.named_parameters() if ".heads." in name]
    other_parameters = [parameter for name, parameter in model.named_parameters() if ".heads." not in name]
    groups = [{"params": other_parameters}, {"params": head_parameters, "lr": 10 * options.learning_rate}]
    optimizer = torch.optim.AdamW(groups, options.learning_rate, weight_decay=0.01, fused=True)
    peak_rates = [group["lr"] for group in optimizer.param_groups]
    start_time = time.monotonic()
    model.train()
    tasks = [task for task in examples if task != "table"]
    for step in range(step_count):
        progress = max((step + 0.5) / step_count, (time.monotonic() - start_time) / (60 * options.minutes))
        if progress >= 1:
            print(f"stopped at step {step}", file=sys.stderr)
            break
        for group, peak_rate in zip(optimizer.param_groups, peak_rates, strict=True):
            group["lr"] = peak_rate * min(progress / WARMUP_SHARE, 1 - progress)
        step_tasks = ["table", *tasks] if step % TABLE_STEP_INTERVAL == 0 else tasks
        batches = {task: [next(streams[task]) for _ in range(BATCH_SIZES[task] // batch_divisor)] for task in step_tasks}
        with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
            states = model.encode_examples([item for batch in batches.values() for item in batch])
            states = states.split([len(batch) for batch in batches.values()])
            loss = sum(model.compute_loss(task, part, batches[task]) for task, part in zip(batches, states, strict=True))
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        optimizer.zero_grad()
        if step % 50 == 0:
            print(f"step {step}: loss {loss.item():.3f}", file=sys.stderr)


def calibrate_head(head: nn.Linear, compute_loss) -> None:
    """Fold into `head` the temperature that minimizes `compute_loss(temperature)`."""
    temperature = min(torch.arange(0.5, 4, 0.05).tolist(), key=compute_loss)
    head.weight /= temperature
    head.bias /= temperature


def compute_auc(scores: Tensor, targets: Tensor) -> float:
    return (scores[targets == 1, None] > scores[None, targets == 0]).float().mean().item()


@torch.no_grad()
def evaluate_model(model: Annotator, examples: dict[str, list[dict]]) -> dict[str, float]:
    """Calibrate every head, and return its accuracy or AUC with quantized arithmetic."""
    model.eval()
    heads, metrics = model.encoder.heads, {}
    for task, items in examples.items():
        states = model.encode_examples(items)
        for name in CLASSIFIERS.get(task, ()):
            targets = collect_targets(items, name)
            logits, targets = heads[name](states)[targets >= 0], targets[targets >= 0]
            metrics[name] = (logits.argmax(-1) == targets).float().mean().item()
            calibrate_head(heads[name], lambda value, x=logits, y=targets: functional.cross_entropy(x / value, y))
        if task == "table":
            log_probabilities, is_correct = model.score_nouns(states, items)
            metrics["noun"] = is_correct.gather(1, log_probabilities.argmax(-1, keepdim=True)).float().mean().item()
        if task in CLASSIFIERS:
            continue
        logits, targets = heads["uses"](states), collect_targets(items, "uses")
        for index in range(targets.shape[1]):
            if (targets[:, index] == 0).any():
                metrics[f"{task}_auc_{index}"] = compute_auc(logits[:, index], targets[:, index])
        if task == "statement":
            logits, targets = logits[targets >= 0], targets[targets >= 0].float()
            calibrate_head(heads["uses"], lambda value, x=logits, y=targets: functional.binary_cross_entropy_with_logits(x / value, y))
    return {name: round(value, 3) for name, value in metrics.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work_directory", type=Path)
    parser.add_argument("--assets", type=Path, default=Path(__file__).parent / "../../assets/annotator")
    parser.add_argument("--output", type=Path, help="default: encoder.safetensors in --assets")
    parser.add_argument("--initial", type=Path, help="an earlier output to continue from")
    parser.add_argument("--steps", type=int, default=1500)
    parser.add_argument("--minutes", type=float, default=float("inf"), help="a time limit, which shortens the schedule")
    parser.add_argument("--learning-rate", type=float, default=2e-4)
    parser.add_argument("--batch-divisor", type=int, default=1, help="shrinks the batches, for a CPU")
    parser.add_argument("--layers", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    random.seed(options.seed)
    torch.manual_seed(options.seed)
    # cuDNN's attention compiles a plan for every sequence length.
    torch.backends.cuda.enable_cudnn_sdp(False)

    dataset = json.loads(gzip.decompress((options.work_directory / "examples.json.gz").read_bytes()))
    splits = defaultdict(list), defaultdict(list)
    for example in dataset["examples"]:
        splits[example["is_dev"]][example["task"]].append(example)
    encoder = Model(options.assets / "embeddings.safetensors", options.work_directory / "base.safetensors", dataset["head_sizes"])
    encoder.layers = encoder.layers[: options.layers]
    model = Annotator(encoder, dataset).to(DEVICE)
    if options.initial:
        model.own_noun_bonus.data.copy_(encoder.restore(options.initial)["own_noun_bonus"])
    train_model(model, splits[False], options)
    dev_tasks = ("column", "statement", "table")
    metrics = json.dumps(evaluate_model(model, {task: splits[True][task] for task in dev_tasks}))
    print(options.output, metrics)
    with torch.no_grad():
        tensors = {"nouns": model.encode_nouns([*range(model.shared_noun_count)]), "own_noun_bonus": model.own_noun_bonus}
        metadata = {"nouns": json.dumps(dataset["shared_nouns"]), "dev_metrics": metrics}
        encoder.save(options.output or options.assets / "encoder.safetensors", tensors, metadata)


if __name__ == "__main__":
    main()
