/** Measures for the labels in diagrams, which SVG neither wraps nor cuts. */

let context: CanvasRenderingContext2D | null | undefined;

export function textWidth(text: string, font = "11px"): number {
    context ??= document.createElement("canvas").getContext("2d");
    if (!context) return text.length * 7;
    context.font = `${font} ${getComputedStyle(document.documentElement).fontFamily}`;
    return Math.ceil(context.measureText(text).width);
}

/** Cuts the middle, as long names often differ at their ends. */
export function shortened(text: string, most = 24): string {
    const characters = [...text];
    if (characters.length <= most) return text;
    const half = Math.floor((most - 1) / 2);
    return `${characters.slice(0, half).join("")}…${characters.slice(-half).join("")}`;
}
