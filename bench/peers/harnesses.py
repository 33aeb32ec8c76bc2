"""Loads an export in its own harness, and prints what the harness read as JSON. Usage: harnesses.py FORMAT FILE"""

import json
import os
import sys

os.environ.update(RAGAS_DO_NOT_TRACK="true", DEEPEVAL_TELEMETRY_OPT_OUT="1", DEEPEVAL_UPDATE_WARNING_OPT_IN="0")


def load_ragas(path: str) -> list[dict]:
    from ragas import EvaluationDataset
    from ragas.testset import Testset

    samples = EvaluationDataset.from_jsonl(path).samples
    assert len(Testset.from_jsonl(path).samples) == len(samples)
    return [{"contexts": s.reference_contexts, "passages": s.reference_context_ids, "group": s.query_style} for s in samples]


def load_deepeval(path: str) -> list[dict]:
    from deepeval.dataset import EvaluationDataset

    dataset = EvaluationDataset()
    dataset.add_goldens_from_jsonl_file(path)
    return [{"contexts": g.context, "passages": g.additional_metadata["passages"], "group": g.additional_metadata["shape"]} for g in dataset.goldens]


def load_inspect(path: str) -> list[dict]:
    from inspect_ai.dataset import json_dataset

    return [{"contexts": s.metadata["context"], "passages": s.metadata["passages"], "group": s.metadata["shape"]} for s in json_dataset(path)]


LOADERS = {"ragas": load_ragas, "deepeval": load_deepeval, "inspect": load_inspect}
print(json.dumps(LOADERS[sys.argv[1]](sys.argv[2])))
