"""Has google/flan-t5-base pick among each question's options, and prints the picks' positions."""
import json
import sys

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

NAME = "google/flan-t5-base"
LETTERS = "ABCD"
BATCH = 16

torch.set_num_threads(1)
tokenizer = AutoTokenizer.from_pretrained(NAME)
model = AutoModelForSeq2SeqLM.from_pretrained(NAME).eval()
letters = [tokenizer(letter).input_ids[0] for letter in LETTERS]
with open(sys.argv[1], encoding="utf-8") as file:
    prompts = [
        f"Question: {record['question']}\n"
        + "".join(f"{letter}. {option['label']}\n" for letter, option in zip(LETTERS, record["choices"]))
        + "Answer:"
        for record in json.load(file)
    ]
picks = []
for start in range(0, len(prompts), BATCH):
    inputs = tokenizer(prompts[start : start + BATCH], padding=True, return_tensors="pt")
    opening = torch.zeros((len(inputs.input_ids), 1), dtype=torch.long)
    with torch.inference_mode():
        picks += model(**inputs, decoder_input_ids=opening).logits[:, 0, letters].argmax(-1).tolist()
print(json.dumps(picks))
