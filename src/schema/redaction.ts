// Secrets and contact details. They are removed from the schema summary, so no annotator can see or send them.
import { fold } from '../common/english/index.ts';
import { splitCamelCase } from '../common/index.ts';

const SECRET_LABEL =
  /\b(password|passwd|pwd|passphrase|passcode|pin (code|number)|credentials?|(api|access|secret|private|licen[sc]e) ?key|(api|access|auth|refresh|session|bearer) ?token|client secret|session id|ssn|social security|passport|national id|tax id|credit card|(card|account|routing) (number|num|no)|cvv|cvc|iban|e ?mail|(tele|cell)?phone (number|num|no)|fax|ip addr(ess)?)\b|\b(secret|salt hash|(tele|cell)?phone|mobile|tel|mbox)( ?\d)?$/;
/** The same in Spanish, German and French, without accents. */
const TRANSLATED_SECRET_LABEL =
  /\b(contrasena|passwort|kennwort|mot de passe|correo|courriel|telefono|telefon(nummer)?|movil|handy|dni|pasaporte|passeport|kontonummer)\b/;
/** Also ordinary words: a file's extension, a game's token. */
const AMBIGUOUS_LABEL = /\b(token|extension|pin)$/;
const ADDRESS_LABEL =
  /\b(address|addr|street|direccion|adresse|anschrift|strasse)\b(?! (city|locality|town|region|state|country))/;
const SENSITIVE_VALUES = [
  /[\w.+-]@[\w-]+\.\w|^(mailto|tel):/, // an e-mail address
  /\+\d[\d ().-]{7,}\d|\(\d{3}\) ?\d{3}[ .-]\d{4}|\b\d{3}[ .-]\d{3,4}[ .-]\d{4}\b|\b0\d{2,4}[ -]\d{3,4} ?\d{3,4}\b/, // a phone number
  /\b\d{3}-\d\d-\d{4}\b|\b\d{4}([ -])\d{4,6}\1\d{4,5}\b|^[3-6]\d{14,15}$|\b[A-Z]{2}\d\d ?[A-Z\d]{4} ?\d{4} ?\d{3}/, // an SSN, a card, an IBAN
  /\b(sk|pk|rk|gh[pousr]|github_pat|xox[abprs]|glpat|hf)[-_][\w-]{10}|\b(AKIA|AIza|eyJ)[\w-]{12}|-----BEGIN|^\$\w{1,8}\$/, // a credential
  /\b(?=[A-Za-z]{0,24}\d)(?=\d{0,24}[A-Za-z])[A-Za-z\d]{24}/, // a random token
  /:\/\/[^/\s]{1,200}@|\b(password|passwd|pwd|token|secret|key)\s?[=:]/i, // a login or a key in text
  /\b(\d{1,3}\.){3}\d{1,3}\b/, // an IP address
];
const MAX_SAMPLE_LENGTH = 80;
/** Longer than a sample, so that a secret which truncation would cut is still recognized. */
const MAX_SCANNED_LENGTH = 300;
export const REDACTED = '[redacted]';

function toLowerCaseWords(label: string): string {
  return fold(splitCamelCase(label))
    .replace(/[\W_]+/g, ' ')
    .trim()
    .toLowerCase();
}

/** Whether a predicate holds secrets or contact details, which are never asked about by default. */
export function holdsSecrets(label: string, values: string[]): boolean {
  const words = toLowerCaseWords(label);
  const isWord = (value: string): boolean => /^\.?[\p{L} ]{1,15}\d?$/u.test(value);
  return (
    SECRET_LABEL.test(words) ||
    TRANSLATED_SECRET_LABEL.test(words) ||
    (AMBIGUOUS_LABEL.test(words) && !values.every(isWord))
  );
}

/** A street address may be asked about, but is never sent. */
export function holdsAddresses(label: string): boolean {
  return ADDRESS_LABEL.test(toLowerCaseWords(label));
}

/** The text as a sample value: truncated, or replaced if it looks like a secret or a contact detail. */
export function redactValue(text: string): string {
  const scanned = text.slice(0, MAX_SCANNED_LENGTH);
  if (SENSITIVE_VALUES.some((pattern) => pattern.test(scanned))) return REDACTED;
  return text.length > MAX_SAMPLE_LENGTH ? `${text.slice(0, MAX_SAMPLE_LENGTH).toWellFormed()}…` : text;
}
