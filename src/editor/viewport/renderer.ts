import { WebGLRenderer } from "three";

export interface Graphics {
    /** Absent without WebGL. */
    renderer?: WebGLRenderer;
    /** Whether the CPU has to do the GPU's work. */
    isSoftware: boolean;
}

/** It takes a context of its own, as the answer decides what kind the viewport asks for. */
function isDrawnBySoftware(): boolean {
    const probe = document.createElement("canvas").getContext("webgl2", { antialias: false });
    if (!probe) return true;
    const unmasked = probe.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
    const name = String(probe.getParameter(unmasked ?? probe.RENDERER));
    probe.getExtension("WEBGL_lose_context")?.loseContext();
    return /swiftshader|llvmpipe|softpipe|software|basic render/i.test(name);
}

export function openGraphics(canvas: HTMLCanvasElement): Graphics {
    const isSoftware = isDrawnBySoftware();
    const context = canvas.getContext("webgl2", { antialias: !isSoftware });
    if (!context) return { isSoftware };
    const renderer = new WebGLRenderer({ canvas, context });
    // Asking after errors makes the page wait for the compiler.
    renderer.debug.checkShaderErrors = false;
    renderer.setClearAlpha(0);
    return { renderer, isSoftware };
}
