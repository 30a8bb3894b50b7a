// The API's types, which every module can name: `Api.Game`, `Api.Board` and so on.
// `npm run schema` generates them from the server's OpenAPI schema.

import type { paths } from "./generated/api";

export * from "./generated/api";
export as namespace Api;

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** Whether a path such as `/games/${string}` has the segments of a route such as `/games/{id}`. */
type Fits<Path, Route> = Route extends `${infer Expected}/${infer RestOfRoute}`
  ? Path extends `${infer Segment}/${infer RestOfPath}`
    ? Fits<Segment, Expected> & Fits<RestOfPath, RestOfRoute>
    : never
  : Path extends `${string}/${string}`
    ? never
    : Route extends `{${string}}` | Path
      ? string extends Path
        ? Route extends `{${string}}`
          ? true
          : never
        : true
      : never;

type WithoutQuery<Path> = Path extends `${infer Start}?${string}` ? Start : Path;

/** What the schema says of a request, or `never` if the API has no such route. */
type Operation<M extends Method, Path extends string> = {
  [Route in keyof paths]: true extends Fits<`/api/v1${WithoutQuery<Path>}`, Route>
    ? NonNullable<paths[Route][Lowercase<M>]>
    : never;
}[keyof paths];

type Json<Message> = Message extends { content: { "application/json": infer T } } ? T : null;

/** `Path` itself if the API has that route, and otherwise a type that names the mistake. */
export type Route<M extends Method, Path extends string> = [Operation<M, Path>] extends [never]
  ? "a route in the OpenAPI schema"
  : Path;

/** The body of a successful answer, which is null if the answer has none. */
export type Answer<M extends Method, Path extends string> =
  Operation<M, Path> extends { responses: infer Responses }
    ? Json<Responses[keyof Responses & (200 | 201 | 202 | 204)]>
    : never;

/** The client learns the modes and rule sets from the server, so any string passes for one. */
type WithOpenEnums<Fields> = {
  [Name in keyof Fields]: NonNullable<Fields[Name]> extends string ? string : Fields[Name];
};

/** The body of a request. */
export type Body<M extends Method, Path extends string> =
  Operation<M, Path> extends { requestBody?: infer Request }
    ? WithOpenEnums<Json<NonNullable<Request>>>
    : never;

/** One page of any list. */
export interface List<Item> {
  results: Item[];
  next: string | null;
}
