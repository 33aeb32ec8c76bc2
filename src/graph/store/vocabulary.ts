export const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
export const RDFS = 'http://www.w3.org/2000/01/rdf-schema#';
export const XSD = 'http://www.w3.org/2001/XMLSchema#';
export const OWL = 'http://www.w3.org/2002/07/owl#';
export const SKOS = 'http://www.w3.org/2004/02/skos/core#';
export const OBO = 'http://purl.obolibrary.org/obo/';
export const OBO_IN_OWL = 'http://www.geneontology.org/formats/oboInOwl#';

/** The base IRI of blank nodes, relative IRIs and table rows. Its domain is reserved. */
export const BASE = 'http://querist.example/';
