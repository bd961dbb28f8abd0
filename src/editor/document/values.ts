/** Reading the draft as the C reader does: fixed keys and keywords in any case, and numbers in quotes. */
import type { Path } from "../link/protocol";

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export interface JsonObject {
    readonly [key: string]: Json;
}

/** A value of the draft, or the place where one could be written. */
export interface Spot {
    path: Path;
    value: Json | undefined;
}

export function isList(value: Json | undefined): value is readonly Json[] {
    return Array.isArray(value);
}

export function isObject(value: Json | undefined): value is JsonObject {
    return typeof value === "object" && value !== null && !isList(value);
}

/** JavaScript would put a name such as "1" first. */
const keyOrders = new WeakMap<JsonObject, readonly string[]>();

/** An object that keeps its keys in this order, whatever they are. Of a repeated key the first counts. */
export function objectOf(pairs: readonly (readonly [string, Json])[]): JsonObject {
    const values = new Map<string, Json>();
    for (const [key, value] of pairs) if (!values.has(key)) values.set(key, value);
    const object = Object.fromEntries(values);
    keyOrders.set(object, [...values.keys()]);
    return object;
}

/** In the file's order. */
export function pairsOf(object: JsonObject): [string, Json][] {
    return (keyOrders.get(object) ?? Object.keys(object)).flatMap((key) =>
        object[key] === undefined ? [] : [[key, object[key]]],
    );
}

/** By an index, or by a name, which is exact. */
export function child({ path, value }: Spot, step: string | number): Spot {
    if (typeof step === "number")
        return { path: [...path, step], value: isList(value) ? value[step] : undefined };
    return {
        path: [...path, step],
        value: isObject(value) && Object.hasOwn(value, step) ? value[step] : undefined,
    };
}

/** By a fixed key, in lower case. The path has the file's spelling. */
export function member(spot: Spot, key: string): Spot {
    const keys = isObject(spot.value) ? Object.keys(spot.value) : [];
    return child(spot, keys.find((written) => written.toLowerCase() === key) ?? key);
}

export function items(spot: Spot): Spot[] {
    return isList(spot.value) ? spot.value.map((_, index) => child(spot, index)) : [];
}

export function entries(spot: Spot): (Spot & { name: string })[] {
    return isObject(spot.value) ? pairsOf(spot.value).map(([name]) => ({ ...child(spot, name), name })) : [];
}

export function asNumber(value: Json | undefined): number | undefined {
    const isDecimal = typeof value === "string" && /^\s*[-+]?[\d.]+(e[-+]?\d+)?\s*$/i.test(value);
    const number = isDecimal ? Number(value) : value;
    return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

export function asText(value: Json | undefined): string | undefined {
    return typeof value === "string" ? value : undefined;
}

export function asWord(value: Json | undefined): string | undefined {
    return asText(value)?.toLowerCase();
}

export function asBoolean(value: Json | undefined): boolean | undefined {
    if (typeof value === "boolean") return value;
    const word = asWord(value);
    return word === "true" || word === "false" ? word === "true" : undefined;
}
