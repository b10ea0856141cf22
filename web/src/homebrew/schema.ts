/** The part of JSON Schema that the rules' kinds are described in. */

export type Json = null | boolean | number | string | Json[] | { [name: string]: Json };

export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  type?: string | string[];
  description?: string;
  default?: Json;
  const?: Json;
  enum?: Json[];
  oneOf?: Schema[];
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema;
  prefixItems?: Schema[];
}

export const titled = (name: string): string =>
  name.replace(/[-_]/g, " ").replace(/^./, (first) => first.toUpperCase());
export const typeOf = ({ type }: Schema): string | undefined => [type].flat().find((one) => one !== "null");

/** The shapes that a value can take, other than null. A list of words is one shape for each. */
export function shapes(schema: Schema, root: Schema): Schema[] {
  if (schema.$ref)
    return shapes(schema.$ref === "#" ? root : (root.$defs?.[schema.$ref.split("/").at(-1) ?? ""] ?? {}), root);
  if (schema.enum) return schema.enum.filter((word) => word !== null).map((word) => ({ const: word }));
  const choices = schema.oneOf ?? schema.anyOf;
  if (choices) return choices.flatMap((choice) => shapes(choice, root));
  return schema.type === "null" ? [] : [schema];
}

function tagOf({ properties = {} }: Schema): [string, Json] | undefined {
  const tag = Object.entries(properties).find(([, inner]) => inner.const !== undefined);
  return tag && [tag[0], tag[1].const ?? null];
}

export function labelOf(shape: Schema): string {
  const name = shape.const ?? tagOf(shape)?.[1] ?? shape.required?.[0];
  return titled(
    String(
      name ??
        { integer: "a number", number: "a number", string: "a word", array: "a list" }[typeOf(shape) ?? ""] ??
        "in detail",
    ),
  );
}

export function fits(shape: Schema, value: Json | undefined): boolean {
  const [type, tag] = [typeOf(shape), tagOf(shape)];
  if (shape.const !== undefined) return shape.const === value;
  if (type === "array" || Array.isArray(value)) return type === "array" && Array.isArray(value);
  if (type !== "object") return typeof value === (type === "integer" ? "number" : type);
  if (!value || typeof value !== "object") return false;
  return tag ? value[tag[0]] === tag[1] : (shape.required ?? []).every((name) => name in value);
}

/** The least that fits. */
export function blank(schema: Schema, root: Schema): Json {
  const shape = shapes(schema, root)[0] ?? {};
  if (shape.const !== undefined) return shape.const;
  if (typeOf(shape) === "array") return (shape.prefixItems ?? []).map((part) => blank(part, root));
  if (typeOf(shape) === "object")
    return Object.fromEntries(
      (shape.required ?? []).map((name) => [name, blank(shape.properties?.[name] ?? {}, root)]),
    );
  return { integer: 0, number: 0, boolean: true }[typeOf(shape) ?? ""] ?? "";
}
