"""Prints Ragas's non-LLM string similarity for each [reference, response] pair of the JSON on standard input."""

import json
import os
import sys

os.environ["RAGAS_DO_NOT_TRACK"] = "true"

from ragas.metrics.collections import NonLLMStringSimilarity  # noqa: E402

metric = NonLLMStringSimilarity()
print(json.dumps([metric.score(reference=reference, response=response).value for reference, response in json.load(sys.stdin)]))
