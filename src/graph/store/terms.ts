import { Dictionary, type DictionaryData } from './dictionary.ts';

/** The tag of an IRI in the dictionary of terms. Any other tag is a kind of literal. */
export const IRI_TAG = 0;

export interface TermKind {
  datatype: string;
  language: string;
}

/** Nodes, literals and predicates in one space of ids, from 0 to `size - 1`. */
export class Terms {
  readonly size: number;
  private readonly dictionary: Dictionary;
  private readonly kinds: TermKind[];

  constructor(data: DictionaryData, kinds: TermKind[]) {
    this.kinds = kinds;
    this.dictionary = new Dictionary(data);
    this.size = this.dictionary.size;
  }

  isLiteral(id: number): boolean {
    return this.dictionary.getTag(id) !== IRI_TAG;
  }

  /** An IRI, or a literal's canonical form. */
  value(id: number): string {
    return this.dictionary.getText(id);
  }

  /** Empty for an IRI; `xsd:string` for plain text; `rdf:langString` for text in a language. */
  datatype(id: number): string {
    return this.kinds[this.dictionary.getTag(id)].datatype;
  }

  /** In lower case; empty if there is none. */
  language(id: number): string {
    return this.kinds[this.dictionary.getTag(id)].language;
  }

  /** -1 if absent. */
  findIri(iri: string): number {
    return this.dictionary.find(iri, IRI_TAG);
  }

  /** -1 if absent. */
  findLiteral(value: string, { datatype, language }: TermKind): number {
    const tag = this.kinds.findIndex((kind) => kind.datatype === datatype && kind.language === language);
    return tag < 0 ? -1 : this.dictionary.find(value, tag);
  }
}
