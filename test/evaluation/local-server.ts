import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** An HTTP server on a free loopback port. `respond` returns a body, or a status code. */
export async function startLocalServer(respond: (body: string, requestCount: number) => string | number) {
  const requests: { url?: string; headers: IncomingHttpHeaders; body: string }[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const result = respond(body, requests.push({ url: request.url, headers: request.headers, body }));
    response.writeHead(typeof result === 'number' ? result : 200).end(String(result));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, requests, [Symbol.asyncDispose]: () => server[Symbol.asyncDispose]() };
}
