"""Bulk-loads an N-Triples file into Oxigraph's in-memory store."""

import sys

from pyoxigraph import RdfFormat, Store

Store().bulk_load(path=sys.argv[1], format=RdfFormat.N_TRIPLES)
