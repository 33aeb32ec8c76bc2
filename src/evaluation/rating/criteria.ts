// Kumar et al. (2019) ask whether syntax, semantics and difficulty are correct. Song and Zhao (2016) ask for
// grammaticality and naturalness on four points, of which 4 is the best. The prompts and the points' names are ours.

export const CRITERIA = ['syntax', 'semantics', 'difficulty', 'grammaticality', 'naturalness'] as const;
export type Criterion = (typeof CRITERIA)[number];

export interface Scale {
  prompt: string;
  /** How far apart two scores are, for Krippendorff's alpha. */
  measure: 'nominal' | 'ordinal';
  points: { score: number; label: string }[];
}

const createBinaryScale = (prompt: string): Scale => ({
  prompt,
  measure: 'nominal',
  points: [
    { score: 0, label: 'No' },
    { score: 1, label: 'Yes' },
  ],
});

const createOrdinalScale = (prompt: string, labels: string[]): Scale => ({
  prompt,
  measure: 'ordinal',
  points: labels.map((label, index) => ({ score: index + 1, label })),
});

export const SCALES: Record<Criterion, Scale> = {
  syntax: createBinaryScale('Is it a correctly formed question?'),
  semantics: createBinaryScale('Does it fit the facts, and lead to the answer?'),
  difficulty: createBinaryScale('Is the stated level right?'),
  grammaticality: createOrdinalScale('How grammatical is it?', ['Broken', 'Poor', 'Fair', 'Flawless']),
  naturalness: createOrdinalScale('Would people really ask it?', ['Never', 'Unlikely', 'Perhaps', 'Surely']),
};

/** One rater's verdict on one question. */
export type Scores = Partial<Record<Criterion, number>>;
