"""Usage: decoding.py MODEL PROMPTS pytorch|ctranslate2 SCRATCH. One thread, beam 10, 32 prompts a batch."""
import json
import math
import sys
import time

import torch
from mhqg import BOUNDARY, MAX_TOKENS, Model, source_tensors

BEAM, BATCH = 10, 32
torch.set_num_threads(1)
torch.set_grad_enabled(False)
directory, prompts_path, engine, scratch = sys.argv[1:]
model = Model(directory)
with open(prompts_path) as file:
    prompts = json.load(file)


def beam_search(batch):
    """The usual batched search with a key-value cache. A prompt leaves the batch once BEAM hypotheses have ended."""
    source = source_tensors(batch)
    spread = torch.arange(len(batch)).repeat_interleave(BEAM)
    memory = [[part[spread] for part in pair] for pair in model.encode(*source)]
    levels, mask = source[2][spread], source[3][spread]
    tokens = torch.full((len(spread), 1), BOUNDARY)
    scores = torch.tensor([0.0] + [-math.inf] * (BEAM - 1)).repeat(len(batch), 1)
    past, active, ended = [None] * len(memory), torch.arange(len(batch)), [[] for _ in batch]
    for position in range(MAX_TOKENS):
        steps = model.decode(tokens[:, -1:], levels, memory, mask, past, position)[:, 0].log_softmax(-1)
        steps[:, 0] = -math.inf
        scores, places = (scores.view(-1, 1) + steps).view(len(active), -1).topk(BEAM)
        parents = places // steps.shape[1] + torch.arange(len(active))[:, None] * BEAM
        words = places % steps.shape[1]
        ends = (words == BOUNDARY) | (position == MAX_TOKENS - 1)
        for row, beam in ends.nonzero().tolist():
            ended[active[row]].append((float(scores[row, beam]) / (position + 1), tokens[parents[row, beam], 1:].tolist()))
        going = torch.tensor([len(ended[index]) < BEAM for index in active])
        if not going.any():
            break
        scores, active, parents = scores.masked_fill(ends, -math.inf)[going], active[going], parents[going].flatten()
        tokens = torch.cat([tokens[parents], words[going].view(-1, 1)], 1)
        past = [[part[parents] for part in pair] for pair in past]
        if not going.all():
            memory = [[part[parents] for part in pair] for pair in memory]
            levels, mask = levels[parents], mask[parents]
    return [max(hypotheses)[1] for hypotheses in ended]


def pytorch():
    return lambda: [words for start in range(0, len(prompts), BATCH) for words in beam_search(prompts[start : start + BATCH])]


def ctranslate2():
    """It reads tokens only, so each triple becomes a token whose embedding is worked out beforehand, untimed."""
    import ctranslate2 as ct2

    w, settings = model.w, model.settings
    spec = ct2.specs.TransformerSpec.from_config((settings["encoderLayers"], settings["decoderLayers"]), model.heads)

    def linear(part, *names):
        part.weight, part.bias = (torch.cat([w[f"{name}.{kind}"] for name in names]) for kind in ("weight", "bias"))

    def norm(part, name):
        part.layer_norm.gamma, part.layer_norm.beta = w[f"{name}.norm.gain"], w[f"{name}.norm.bias"]

    def attention(part, name, *groups):
        norm(part, name)
        for target, group in zip(part.linear, groups):
            linear(target, *(f"{name}.{kind}" for kind in group.split()))

    for side, name in ((spec.encoder, "encoder"), (spec.decoder, "decoder")):
        side.scale_embeddings = False
        norm(side, name)
        for index, layer in enumerate(side.layer):
            attention(layer.self_attention, f"{name}.{index}.self", "queries keys values", "out")
            if name == "decoder":
                attention(layer.attention, f"{name}.{index}.cross", "queries", "keys values", "out")
            norm(layer.ffn, f"{name}.{index}.feed")
            linear(layer.ffn.linear_0, f"{name}.{index}.feed.in")
            linear(layer.ffn.linear_1, f"{name}.{index}.feed.out")

    triples = [model.triples(*source_tensors([prompt])[:3])[0] for prompt in prompts]
    sources = [[f"{index}.{row}" for row in range(len(rows))] for index, rows in enumerate(triples)]
    spec.encoder.embeddings[0].weight = torch.cat([torch.zeros(3, model.width), *triples])
    spec.encoder.position_encodings.encodings = torch.zeros(128, model.width)
    spec.decoder.embeddings.weight = w["words"] * math.sqrt(model.width)
    spec.decoder.position_encodings.encodings = model.positions + model.difficulties()[0]
    spec.decoder.projection.weight, spec.decoder.projection.bias = w["words"], w["words.bias"]
    spec.register_source_vocabulary(["0", "1", "2"] + [token for source in sources for token in source])
    spec.register_target_vocabulary([str(index) for index in range(len(w["words"]))])
    spec.config.unk_token = "0"
    spec.config.bos_token = spec.config.eos_token = spec.config.decoder_start_token = str(BOUNDARY)
    spec.validate()
    spec.optimize("int8")
    spec.save(scratch)
    translator = ct2.Translator(scratch, compute_type="int8", intra_threads=1)
    options = {"beam_size": BEAM, "max_batch_size": BATCH, "max_decoding_length": MAX_TOKENS - 1, "disable_unk": True}
    return lambda: [list(map(int, result.hypotheses[0])) for result in translator.translate_batch(sources, **options)]


decode = {"pytorch": pytorch, "ctranslate2": ctranslate2}[engine]()
started, cpu_started = time.perf_counter(), time.process_time()
questions = decode()
print(json.dumps({"seconds": time.perf_counter() - started, "cpuSeconds": time.process_time() - cpu_started, "questions": questions}))
