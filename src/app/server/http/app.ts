import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { resolvePackagePath } from '../../../common/index.ts';
import { HttpError } from '../http-error.ts';
import { ROUTES } from '../routes/index.ts';
import type { Services } from '../services.ts';
import { type AccessPolicy, isBrowserRequest, requiresToken } from './access.ts';
import { hasToken, rejectCrossOrigin } from './guard.ts';
import { toClientError } from './responses.ts';
import { handleRequest } from './route.ts';

const ERROR_HEADERS: Record<number, Record<string, string>> = {
  401: { 'www-authenticate': 'Bearer' },
  429: { 'retry-after': '1' },
};

const ownAssetsOnly = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'self'"],
    frameAncestors: ["'none'"],
  },
  // These mean nothing over plain HTTP, and browsers complain of them there.
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
});

export function createApp(services: Services, hosts: Set<string>, policy: AccessPolicy): Hono {
  const app = new Hono().use(ownAssetsOnly, rejectCrossOrigin(hosts), async (context, next) => {
    await next();
    context.res.headers.set('cache-control', context.req.path.startsWith('/api/') ? 'no-store' : 'no-cache');
  });
  for (const route of ROUTES) {
    app.on(route.method, route.path, async (context) => {
      const isAuthorized = route.isOpen || hasToken(policy.token, context.req.header('authorization'));
      if (!isAuthorized && (await requiresToken(policy, services, isBrowserRequest(context.req.raw)))) {
        throw new HttpError(401, 'This server needs the token that it printed, as "Authorization: Bearer TOKEN".');
      }
      return handleRequest(route, context, services, policy.token);
    });
  }
  app.get('*', serveStatic({ root: resolvePackagePath('dist/web') }));
  app.all('*', () => {
    throw new HttpError(404, 'Nothing answers to that method and path. GET /api/openapi.json lists what does.');
  });
  return app.onError((error, context) => {
    const { status, message } = toClientError(error, context.req.raw.signal);
    return context.json({ error: message }, status, ERROR_HEADERS[status]);
  });
}
