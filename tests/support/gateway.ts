// Servers that pass a feed on, with a fault of their own.
import { listen, type Server } from "./server.ts";

const BAD_GATEWAY = 502;
const HEADERS = { "Content-Type": "application/json", "Access-Control-Allow-Origin": "*" };

/** `status` gives the one to answer with, or null for no answer at all. */
async function gatewayTo(origin: string, status: (url: string, text: string, given: number) => number | null): Promise<Server> {
  const gateway: Server = await listen(({ url = "/" }, response) => {
    void fetch(origin + url).then(async (answer) => {
      const text = (await answer.text()).replaceAll(origin, gateway.url);
      const chosen = status(url, text, answer.status);
      if (chosen === BAD_GATEWAY) response.writeHead(chosen, { "Content-Type": "text/html" }).end("<h1>Bad Gateway</h1>");
      else if (chosen !== null) response.writeHead(chosen, HEADERS).end(chosen === answer.status ? text : "{}");
    }, () => response.destroy());
  });
  return gateway;
}

/** Never answers with a page that starts beyond this number. */
export function stallingAfter(number: number, origin: string): Promise<Server> {
  return gatewayTo(origin, (_, text, given) => (Number(/"sequenceNumber":(\d+)/.exec(text)?.[1]) > number ? null : given));
}

/** Leaves a request unanswered if `stalls` says so. */
export function stallingWhile(stalls: () => boolean, origin: string): Promise<Server> {
  return gatewayTo(origin, (_url, _text, given) => (stalls() ? null : given));
}

/** Answers what `fails` picks with an error page of its own, which has no CORS header. */
export async function badGatewayFor(fails: (url: string) => boolean, origin: string): Promise<Server> {
  return gatewayTo(origin, (url, _, given) => (fails(url) ? BAD_GATEWAY : given));
}

/** Answers 500 to what `fails` picks. */
export function failingFor(fails: (url: string) => boolean, origin: string): Promise<Server> {
  return gatewayTo(origin, (url, _, given) => (fails(url) ? 500 : given));
}
