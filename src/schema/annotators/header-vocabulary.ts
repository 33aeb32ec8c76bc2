// The header words of Spanish, German and French that decide what a column's values are.

export interface HeaderVocabulary {
  /** Rewrites a participle, an abbreviation or "name of the X" as the noun that it stands for. */
  rewrites: [pattern: RegExp, replacement: string][];
  /** Matches the nouns of filmed works, and gives the person that each of their credits stands for. */
  credits: [work: RegExp, people: Record<string, string>];
  /** Captures what a header counts. */
  countOf: RegExp;
  /** Matches a word anywhere in a header, without accents: a code, a contact detail, a coordinate or a part of an address. */
  bookkeeping: RegExp;
  /** Captures what follows a header's last preposition, which may be the row's noun. */
  owner: RegExp;
  /** The values of a flag that is stored as text. */
  flagValue: RegExp;
  /** The remaining patterns match a head noun in the singular, without accents. */
  metadata: RegExp;
  /** A header that only names its row, and a class label that says nothing. */
  naming: RegExp;
  address: RegExp;
  /** Lengths that are also the names of coordinates. */
  coordinate: RegExp;
  /** Measures that a reader understands without a unit. */
  dimensionless: RegExp;
  /** Nouns that say little without a complement. */
  vague: RegExp;
  time: RegExp;
  /** Events, whose numbers are years. */
  event: RegExp;
  /** Things that are known by their date. */
  occasion: RegExp;
  formatEventName(noun: string, date: string, time?: string): string;
  ordinal: RegExp;
  /** Measures whose singular looks like a plural. */
  measure?: RegExp;
  /** Substances, whose numbers are amounts contained. */
  substance: RegExp;
  formatContent(substance: string): string;
  /** `event` is a noun with no determiner. */
  formatTime(event: string, isYear: boolean): string | undefined;
  /** The noun "year", as it is written in a sentence. */
  year: string;
  /** The verbs that start a boolean's header. */
  copula: string;
  possessive: string;
}

export const HEADER_VOCABULARIES = new Map<string, HeaderVocabulary>([
  [
    'es',
    {
      rewrites: [
        [/^nombre (?:del|de la) (?=\S+$)/, ''],
        [/^fundad[oa]( en)?$/, 'fundación'],
        [/^nacid[oa]( en)?$/, 'nacimiento'],
        [/^publicad[oa]( en)?$/, 'publicación'],
        [/^dirigid[oa] por$/, 'director'],
        [/^escrit[oa] por$/, 'autor'],
        [/^pib\b/, 'producto interior bruto'],
        [/ per c[aá]pita$/, ' por habitante'],
        [/^(n|nº|n°|no|num|núm|nro) /, 'número '],
      ],
      credits: [/^(pelicula|serie|documental)$/, { direccion: 'director', guion: 'guionista', musica: 'compositor' }],
      countOf: /^(?:n[uú]mero|cantidad|total) (?:de )?(.+)/,
      bookkeeping:
        /\b(cod|codigo|id|cp|postal|ine|[cn]if|dni|isbn|tel|tfno|telefono|movil|fax|e?mail|correo|web|url|lat|latitud|coord\w*|utm|via|vial|portal|puerta|escaleras?|piso|actualizacion|modificacion)\b|^(numero|num|planta|hora)$/,
      owner: / del? (?:la |los |las )?(\S+)$/,
      flagValue: /^(s[ií]?|no?|x|verdadero|falso)$/i,
      address: /^(direccion|domicilio|calle)$/,
      coordinate: /^longitud$/,
      dimensionless:
        /^(poblacion|edad|magnitud|nota|calificacion|puntuacion|valoracion|aforo|capacidad|numero|indice|porcentaje|promedio|media|asistencia|matricula|esperanza|tasa)$/,
      vague: /^(tipo|clase|estado|situacion|nivel|orientacion|fecha|rango|puesto|orden|zona)$/,
      metadata:
        /^(codigo|clave|identificador|enlace|imagen|foto|horario|nota|comentario|observacion|descripcion|fuente|indice|total|valor)$/,
      naming: /^(nombre|titulo|apellido|denominacion|dato|tabla|lista|hoja|registro)$/,
      time: /^(ano|fecha|temporada|edicion|curso)$/,
      event:
        /^(fundacion|nacimiento|muerte|fallecimiento|publicacion|estreno|construccion|creacion|descubrimiento|independencia|inauguracion|lanzamiento)$/,
      ordinal:
        /^(numero|rango|puesto|posicion|generacion|nivel|capitulo|grupo|periodo|dorsal|libro|tomo|mes|dia|orden)$/,
      substance:
        /^(proteina|grasa|carbohidrato|hidrato|azucar|fibra|sodio|calcio|hierro|sal|colesterol|lipido|vitamina|alcohol)$/,
      occasion:
        /^(terremoto|sismo|seismo|accidente|incendio|erupcion|inundacion|tormenta|eclipse|atentado|concierto|referendum)$/,
      formatEventName: (noun, date, time) => `${noun.toLowerCase()} del ${date}${time ? ` a las ${time}` : ''}`,
      formatContent: (substance) => `contenido de ${substance}`,
      formatTime: (event, isYear) => `${isYear ? 'año' : 'fecha'} de ${event}`,
      year: 'año',
      copula: 'es',
      possessive: 'tiene',
    },
  ],
  [
    'de',
    {
      rewrites: [
        [/^name de[rs] (?=\S+$)/, ''],
        [/^(\S+)(?<!(?:sch|lich|ig|ll|al|alt|neu|kurz)er|kurz|vor|nach) (?:name|bezeichnung)$/, '$1'],
        [/^gegründet$/, 'gründung'],
        [/^geboren$/, 'geburt'],
        [/^gestorben$/, 'tod'],
        [/^(erschienen|veröffentlicht)$/, 'erscheinung'],
        [/^(erbaut|gebaut)$/, 'bau'],
        [/^regie$/, 'regisseur'],
        [/^bip\b/, 'bruttoinlandsprodukt'],
        [/^kcal$/, 'kalorien'],
        [/^eröffnet$/, 'eröffnung'],
        [/^entdeckt$/, 'entdeckung'],
      ],
      credits: [/(film|serie)$/, { drehbuch: 'drehbuchautor', musik: 'komponist' }],
      countOf: /^(?:anzahl|zahl) (?:der |an |von )?(.+)/,
      bookkeeping:
        /(\b(id|nr|plz|ags|isbn|tel|e?mail|url|web|internet|homepage|lat|lon|stand)|code|postleitzahl|hausnummer|fax|faxnummer|telefon|telefonnummer|rufnummer|vorwahl|webseite|koordinaten?|uhrzeit)\b|^geogra/,
      owner: / de[rs] (\S+)$/,
      flagValue: /^(ja?|n|nein|x|wahr|falsch)$/i,
      address: /^(adresse|anschrift|stra(ss|ß)e)$/,
      coordinate: /^(lange|breite)$/,
      dimensionless:
        /(zahl|bevolkerung|alter|magnitude|note|bewertung|kapazitat|index|schnitt|quote|lebenserwartung|fassungsvermogen)$/,
      vague: /^(typ|art|status|stufe|datum|rang|platz|bereich|lage)$/,
      metadata:
        /(schlussel|kennung|link|bild|foto|breitengrad|langengrad|bemerkung|anmerkung|kommentar|beschreibung|quelle)$|^(nummer|wert|summe|index)$/,
      naming: /^(name|vorname|nachname|titel|bezeichnung|datum|tabelle|liste|blatt|eintrag)$/,
      time: /(jahr|datum|saison|jahrgang|tag)$/,
      event:
        /(grundung|geburt|tod|erscheinung|veroffentlichung|bau|entdeckung|eroffnung|unabhangigkeit|besteigung|beitritt)$/,
      ordinal: /(rang|platz|nummer|ordnungszahl|platzierung|position|generation|stufe|gruppe|periode|kapitel|monat)$/,
      measure: /(alter|messer|volumen|vermogen|einkommen|guthaben|gefalle)$/,
      substance: /^(protein|eiweiß|fett|kohlenhydrat|zucker|ballaststoff|natrium|kalzium|eisen|salz|alkohol)$/,
      occasion: /(beben|unfall|brand|ausbruch|hochwasser|sturm|finsternis|anschlag|konzert|abstimmung|wahl)$/,
      formatEventName: (noun, date, time) => `${noun} vom ${date}${time ? ` um ${time} Uhr` : ''}`,
      formatContent: (substance) => `${substance}gehalt`,
      formatTime: (event, isYear) =>
        event.includes(' ')
          ? undefined
          : event.replace(/(ung|geburt|ion|keit|tritt)$/, '$1s').replace(/^tod$/, 'todes') +
            (isYear ? 'jahr' : 'datum'),
      year: 'Jahr',
      copula: 'ist',
      possessive: 'hat',
    },
  ],
  [
    'fr',
    {
      rewrites: [
        [/^(?:nom|libell[ée]) (?:du |de la |de l['’ ])(?=\S+$)/, ''],
        [/^fond[ée]e?( en)?$/, 'fondation'],
        [/^n[ée]e?( en| le)?$/, 'naissance'],
        [/^publi[ée]e?( en)?$/, 'publication'],
        [/^réalisée? par$/, 'réalisateur'],
        [/^pib\b/, 'produit intérieur brut'],
        [/^(nb|nbr|nbre) /, 'nombre '],
        [/\b([dl]) (?=[aeéiouh])/g, "$1'"],
        [/^(n°|no|num) /, 'numéro '],
      ],
      credits: [
        /^(film|serie|documentaire)$/,
        { realisation: 'réalisateur', scenario: 'scénariste', musique: 'compositeur' },
      ],
      countOf: /^nombre (?:de |d['’])?(.+)/,
      bookkeeping:
        /\b(codes?|id|identifiant|cp|insee|siren|siret|isbn|cedex|tel|telephone|fax|telecopie|e?mail|courriel|web|internet|url|lat|latitude|longitude|coord\w*|geo(cod|loc|metr)\w*|voie|complement|maj|mise a jour)\b|^heure$/,
      owner: / (?:du |des |de la |de l['’ ])(\S+)$/,
      flagValue: /^(o|oui|n|non|x|vrai|faux)$/i,
      address: /^(adresse|rue)$/,
      coordinate: /^longitude$/,
      dimensionless:
        /^(population|age|magnitude|note|moyenne|score|capacite|effectif|nombre|indice|pourcentage|frequentation|affluence|esperance|taux)$/,
      vague: /^(type|etat|statut|niveau|nature|date|rang|ordre|zone)$/,
      metadata: /^(lien|image|photo|horaire|commentaire|remarque|description|source|indice|total|valeur|numero)$/,
      naming: /^(nom|prenom|titre|libelle|intitule|donnee|tableau|liste|feuille)$/,
      time: /^(annee|date|saison|edition|millesime|an)$/,
      event:
        /^(fondation|naissance|mort|deces|publication|parution|sortie|construction|creation|decouverte|independance|inauguration|ouverture)$/,
      ordinal: /^(numero|rang|classement|position|place|generation|niveau|chapitre|groupe|periode|mois|jour|ordre)$/,
      substance:
        /^(proteine|lipide|glucide|sucre|fibre|sodium|calcium|fer|sel|cholesterol|magnesium|potassium|retinol|vitamine|folate|alcool)$/,
      occasion: /^(seisme|accident|incendie|eruption|inondation|crue|tempete|eclipse|attentat|concert|referendum)$/,
      formatEventName: (noun, date, time) => `${noun.toLowerCase()} du ${date}${time ? ` à ${time}` : ''}`,
      formatContent: (substance) => `teneur en ${substance}`,
      formatTime: (event, isYear) => `${isYear ? 'année' : 'date'} ${event}`,
      year: 'année',
      copula: 'est',
      possessive: 'a',
    },
  ],
]);
