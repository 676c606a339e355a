// A real OpenID provider. Arguments: its port, then the client's redirect addresses.
// Its sign-in page takes the person's claims as JSON. Its stock pages load a font from the web.

import { createServer } from "node:http";
import Provider from "oidc-provider";

const [port, ...redirects] = process.argv.slice(2);
const people = new Map();
const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [{ client_id: "aces", client_secret: "the-right-secret", redirect_uris: redirects }],
  claims: { email: ["email", "email_verified"], profile: ["name", "preferred_username"] },
  cookies: { keys: ["for tests"] },
  features: { devInteractions: { enabled: false } },
  findAccount: (_, sub) => ({ accountId: sub, claims: () => people.get(sub) }),
  pkce: { required: () => true },
  renderError: (context, out) => (context.body = out),
  ttl: { IdToken: 100 * 365 * 24 * 60 * 60 }, // tests move the site's clock by years
});
const PAGE = `<!doctype html><title>Provider</title><form><label>Claims <input name="claims"></label>
  <button>Allow</button><button name="refuse" value="1">Refuse</button></form>`;

async function outcome(query) {
  if (query.has("refuse")) return { error: "access_denied" };
  const claims = JSON.parse(query.get("claims"));
  people.set(claims.sub, claims);
  const grant = new provider.Grant({ accountId: claims.sub, clientId: "aces" });
  grant.addOIDCScope("openid profile email");
  return { login: { accountId: claims.sub }, consent: { grantId: await grant.save() } };
}

const respond = provider.callback();
createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, provider.issuer);
  if (!pathname.startsWith("/interaction/")) return respond(request, response);
  if (!searchParams.size) return response.setHeader("Content-Type", "text/html").end(PAGE);
  await provider.interactionFinished(request, response, await outcome(searchParams));
}).listen(port, "127.0.0.1", () => console.log("listening"));
