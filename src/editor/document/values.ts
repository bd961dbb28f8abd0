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
    return isObject(spot.value)
        ? Object.keys(spot.value).map((name) => ({ ...child(spot, name), name }))
        : [];
}

export function asNumber(value: Json | undefined): number | undefined {
    const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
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
