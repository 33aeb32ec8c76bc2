import { describe, expect, it } from 'vitest';
import { Random } from '../../src/common/index.ts';
import { profileGraph, readGraph } from '../../src/index.ts';
import { getLanguagePack } from '../../src/language/index.ts';
import { generateUpTo } from '../support/graphs.ts';
import { createRequestBuilder } from './requests.ts';

const WORDS = {
  en: ['country', 'capital', 'population', 'What is the capital of #X#?'],
  es: ['país', 'capital', 'población', '¿Cuál es la capital de #X#?'],
  de: ['Land', 'Hauptstadt', 'Einwohnerzahl', 'Wie heißt die Hauptstadt von #X#?'],
  fr: ['pays', 'capitale', 'population', 'Quelle est la capitale de #X# ?'],
  it: ['paese', 'capitale', 'popolazione', 'Qual è la capitale di #X#?'],
};

describe.each(Object.entries(WORDS))(
  'the contract of the %s pack',
  async (lang, [noun, capital, population, forward]) => {
    const pack = getLanguagePack(lang);
    const createRequest = await createRequestBuilder(
      { capital: ['entity', { label: capital, forms: { forward } }], population: ['number', { label: population }] },
      lang,
    );
    const write = (request, seed = 1) => pack.writeQuestion(request, { random: new Random(seed), complete: true });
    const requests = [
      (q) => q.objects('capital', 'Zembla'),
      (q) => q.having(noun, 1, q.subjects('capital', '$& #X#')),
      (q) => q.objects('population', q.having(noun, 1, q.subjects('capital', 'Onhava'))),
      (q) => q.top(q.having(noun, 2, q.or('Zembla', 'Ruritania')), 'population'),
      (q) => q.count(q.filter(q.all(noun), 'population', '>', '500')),
      (q) => q.ask(q.objects('capital', 'Zembla'), 'Onhava'),
    ].map((build) => createRequest(build));

    it('uses a whole form as written', () => {
      expect(write(requests[0]).text).toBe(forward.replace('#X#', 'Zembla'));
    });

    it('returns a question that contains each mention, or a reason', () => {
      for (const request of requests) {
        const { text, refusal } = write(request);
        if (lang === 'it' && ['no-form', 'other-language'].includes(refusal)) continue;
        expect(text ?? refusal).toMatch(/^[¿\p{Lu}].*\?$/u);
        expect(text).not.toMatch(/ {2}|undefined|false/);
        for (const { answer } of request.parameters) expect(text).toContain(answer.label);
      }
    });

    it('depends only on the request and the seed, and lists all that it writes', () => {
      for (const request of requests) {
        const texts = Array.from({ length: 200 }, (_, seed) => write(request, seed).text).filter(Boolean);
        expect(texts[7]).toBe(write(request, 7).text);
        expect(pack.listWordings(request, { complete: true })).toEqual(expect.arrayContaining(texts));
      }
    });

    it('fills a compiled template with other mentions', () => {
      const parameters = [{ text: 'Laputa', plural: false, answer: { label: 'Laputa' } }];
      expect(write({ ...requests[0], parameters }).text).toBe(forward.replace('#X#', 'Laputa'));
    });

    it('states a fact in one sentence', () => {
      const [subject, object] = requests[5].parameters;
      const predicate = requests[0].getPredicate('http://example.org/capital');
      expect(pack.writeFact({ predicate, subject, object, isOnly: { subject: true, object: true } })).toMatch(
        /Zembla.*Onhava\.$/,
      );
    });
  },
);

const TABLES = {
  de: [
    'laender.csv',
    `Land;Hauptstadt;Einwohner;Fläche (km²);Höchster Berg;Gegründet;Xq7
     Schweiz;Bern;8900000;41285;Dufourspitze;1848;a
     Niederlande;Amsterdam;17900000;41850;Vaalserberg;1815;b
     Peru;Lima;34000000;1285216;Huascarán;1821;c`,
    {
      'Was ist die Hauptstadt der Schweiz?': 'Bern',
      'Wie viele Einwohner haben die Niederlande?': '17.900.000',
      'Wie groß ist die Fläche von Peru in km²?': '1.285.216',
      'In welchem Jahr wurde Peru gegründet?': '1821',
      'Was ist der höchste Berg des Landes mit der Hauptstadt Lima?': 'Huascarán',
      'Welches Land hat die meisten Einwohner?': 'Peru',
    },
  ],
  es: [
    'libros.csv',
    `titulo,autor,anio_publicacion,paginas,editorial
     Rayuela,Julio Cortázar,1963,600,Sudamericana
     Ficciones,Jorge Luis Borges,1944,203,Sur
     Bestiario,Julio Cortázar,1951,165,Losada`,
    {
      '¿Quién es el autor de Ficciones?': 'Jorge Luis Borges',
      '¿Cuál es el año de publicación de Rayuela?': '1963',
      '¿Cuántas páginas tiene Bestiario?': '165',
      '¿Qué libro tiene más páginas?': 'Rayuela',
    },
  ],
  fr: [
    'pays.csv',
    `Pays;Capitale;Habitants;Date d'indépendance
     Italie;Rome;59000000;1861-03-17
     Pérou;Lima;34000000;1821-07-28
     Pays-Bas;Amsterdam;17900000;1815-03-16`,
    {
      "Quelle est la capitale de l'Italie\u00a0?": 'Rome',
      'Quelle est la capitale des Pays-Bas\u00a0?': 'Amsterdam',
      "Quelle est la date d'indépendance du Pérou\u00a0?": '28 juillet 1821',
      'Quel pays a pour capitale Lima\u00a0?': 'Pérou',
    },
  ],
};

async function askTable(name, rows, lang) {
  const graph = await readGraph({ name, content: rows.replace(/^ +/gm, '') });
  const questions = await generateUpTo(profileGraph(graph, { lang }), { complete: true });
  return Object.fromEntries(
    questions.map(({ question, answers }) => [question, answers.map(({ label }) => label).join('; ')]),
  );
}

describe('headers in the language of the questions', () => {
  it.each(Object.entries(TABLES))('%s', async (lang, [name, rows, expected]) => {
    const questions = await askTable(name, rows, lang);
    expect(questions).toMatchObject(expected);
    expect(Object.keys(questions).filter((text) => /\b(the|which|what|xq7)\b/i.test(text))).toEqual([]);
  });

  it.each([
    [
      'es',
      'museos.csv',
      `Nombre;Barrio;Cód barrio;Longitud;Fax
       Museo del Prado;Jerónimos;35;-3,6921;913302856
       Casa Museo Lope de Vega;Cortes;13;-3,6974;914292601
       Museo Sorolla;Almagro;74;-3,6925;913085925`,
      {
        '¿En qué barrio está el Museo del Prado?': 'Jerónimos',
        '¿En qué barrio está la Casa Museo Lope de Vega?': 'Cortes',
      },
      /cód|longitud|fax/i,
    ],
    [
      'de',
      'schulen.csv',
      `Name;Bezirk;Schüler (2023);Teil von
       Galilei-Grundschule;Mitte;410;Campus Nord
       Lessing-Gymnasium;Pankow;780;Campus Süd`,
      {
        'In welchem Bezirk liegt das Lessing-Gymnasium?': 'Pankow',
        'Wie viele Schüler hatte die Galilei-Grundschule im Jahr 2023?': '410',
      },
      /Teil/,
    ],
    [
      'fr',
      'fromages.csv',
      `Fromage;Sodium;Sous catégorie du fromage
       Beaufort;112;Pâte cuite
       Cantal;485;Pâte pressée
       Brie;310;Pâte molle
       Roquefort;432;Pâte persillée`,
      {
        'Quel fromage a la teneur en sodium la plus élevée\u00a0?': 'Cantal',
        'Quelle est la sous-catégorie du fromage Beaufort\u00a0?': 'Pâte cuite',
      },
      /^Quelle est la teneur/,
    ],
    [
      'es',
      'terremotos.csv',
      `fecha,hora,tipo,magnitud
       2011-03-11,05:46:24,terremoto,9.1
       2011-03-11,06:15:40,terremoto,7.9
       2010-02-27,06:34:11,terremoto,8.8`,
      { '¿Cuál fue la magnitud del terremoto del 11 de marzo de 2011 a las 05:46:24?': '9,1' },
      / de \d\d:/,
    ],
    [
      'de',
      'gemeinden.csv',
      `gemeinde.NAME,kanton.KUERZEL,kanton.NAME
       Uster,ZH,Zürich
       Bülach,ZH,Zürich
       Baden,AG,Aargau
       Brugg,AG,Aargau`,
      { 'In welchem Kanton liegt Baden?': 'Aargau' },
      /name|kuerzel/i,
    ],
    [
      'es',
      'paises.csv',
      `nombre,poblacion,vecinos
       Chile,19600000,"PER,BOL,ARG"
       Uruguay,3400000,"ARG,BRA"
       Portugal,10500000,ESP`,
      { '¿Qué país tiene la mayor población?': 'Chile' },
      /países tiene |vecino/,
    ],
    [
      'fr',
      'livres.csv',
      `Cote;Titre;Thème particulier
       843 ZOL;Germinal;Mine
       843 VOL;Candide;Optimisme
       843 BAL;Gobseck;Usure`,
      { 'Quel est le thème particulier de Germinal\u00a0?': 'Mine' },
      /de particulier|Quelle cote/,
    ],
  ])('asks idiomatic questions and omits unusable columns: %s, %s', async (lang, name, rows, expected, omitted) => {
    const questions = await askTable(name, rows, lang);
    expect(questions).toMatchObject(expected);
    expect(Object.keys(questions).filter((text) => omitted.test(text))).toEqual([]);
  });

  it('skips headers that are neither English nor parseable', async () => {
    const graph = await readGraph({ name: 'orte.csv', content: 'Name,Kt Zugeh Name\nUster,Zürich\nBaden,Aargau' });
    const { predicates } = profileGraph(graph, { lang: 'de' });
    expect(predicates.map(({ skipCause }) => skipCause).filter((cause) => cause !== 'metadata')).toEqual(['uncertain']);
  });

  it('keeps English grammar for English headers', async () => {
    const questions = await askTable('countries.csv', 'country,currency,area\nPeru,Sol,5\nChile,Peso,7', 'de');
    expect(Object.keys(questions)).toContainEqual(expect.stringMatching(/^What is the area of Peru/));
  });
});
