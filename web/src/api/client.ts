/** The REST API, typed from the server's own description. */

import createClient from "openapi-fetch";
import type { Problem, paths } from "./schema";

/** The member through whose eyes a GM has opened this page. */
export const guise = new URLSearchParams(location.search).get("as");

/** The line as of which a GM has opened it. */
export const moment = new URLSearchParams(location.search).get("at");

/** The token of a link to watch by. */
const access_token = new URLSearchParams(location.search).get("access_token");

export function disguised(url: string): string {
  const given = Object.entries({ as: guise, at: moment, access_token }).flatMap(([name, value]) =>
    value ? `${name}=${encodeURIComponent(value)}` : [],
  );
  return given.length ? `${url}${url.includes("?") ? "&" : "?"}${given.join("&")}` : url;
}

export const api = createClient<paths>({ baseUrl: "/api/v1" });
api.use({
  onRequest: ({ request }) =>
    (guise || moment || access_token) && request.method === "GET" ? new Request(disguised(request.url)) : undefined,
});

export class Refused extends Error {
  readonly code: string;

  constructor(problem: Pick<Problem, "code" | "detail">) {
    super(problem.detail);
    this.code = problem.code;
  }
}

const UNREACHABLE = { code: "unavailable", detail: "The server can't be reached." } as const;

/** A call's answer, or else a thrown {@link Refused}. */
export async function answer<T>(call: Promise<{ data?: T; error?: Problem; response: Response }>): Promise<T> {
  const result = await call.catch(() => undefined);
  if (result?.response.ok) return result.data as T;
  throw new Refused(result?.error?.detail ? result.error : UNREACHABLE);
}

export function why(fault: unknown): string {
  return fault instanceof Error ? fault.message : String(fault);
}
