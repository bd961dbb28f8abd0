import type { Packed } from "./protocol";

export function unpackBytes(packed: Packed): Uint8Array<ArrayBuffer> {
    const characters = atob(packed);
    const bytes = new Uint8Array(characters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
    return bytes;
}

export function unpackFloats(packed: Packed): Float32Array {
    return new Float32Array(unpackBytes(packed).buffer);
}
