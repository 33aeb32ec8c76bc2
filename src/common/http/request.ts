import { unescape as decodePercents } from 'node:querystring';
import { getPackageVersion, InputError } from '../index.ts';
import type { Secrets } from './secrets.ts';
import type { ServiceOptions, ServiceRequest } from './types.ts';

/** Wikimedia's policy asks for a contact in the User-Agent. */
export function formatUserAgent(contact?: string): string {
  if (contact && !/^[ -~]+$/.test(contact))
    throw new InputError('The contact must be an e-mail address or a URL, in ASCII.');
  return `querist/${getPackageVersion()}${contact ? ` (${contact})` : ''}`;
}

export interface PreparedRequest {
  url: string;
  headers: Record<string, string>;
  body?: string;
}

/** Moves credentials from the URL to an Authorization header, and adds them to `secrets`. */
export function prepareRequest(request: ServiceRequest, service: ServiceOptions, secrets: Secrets): PreparedRequest {
  const { url: address, query = {}, form, json, headers: extra } = request;
  const url = URL.parse(String(address));
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InputError(`${service.name}: the address must be a URL that starts with http:// or https://`);
  }
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, String(value));
  const headers: Record<string, string> = { 'user-agent': formatUserAgent(service.contact) };
  if (url.username || url.password) {
    const login = Buffer.from(decodePercents(`${url.username}:${url.password}`)).toString('base64');
    secrets.add(login);
    secrets.add(decodePercents(url.password));
    headers.authorization = `Basic ${login}`;
    url.username = url.password = '';
  }
  let body: string | undefined;
  if (form) {
    headers['content-type'] = 'application/x-www-form-urlencoded; charset=UTF-8';
    body = new URLSearchParams(
      Object.entries(form).map(([name, value]): [string, string] => [name, `${value}`]),
    ).toString();
  } else if (json !== undefined) {
    headers['content-type'] = 'application/json';
    body = JSON.stringify(json);
  }
  for (const [name, value] of Object.entries({ ...service.headers, ...extra })) {
    headers[name.toLowerCase()] = value;
  }
  return { url: url.href, headers, body };
}
