import { WebGLRenderer } from "three";

export interface Graphics {
    /** Absent without WebGL. */
    renderer?: WebGLRenderer;
    /** Whether the CPU has to do the GPU's work. */
    isSoftware: boolean;
}

export function openGraphics(canvas: HTMLCanvasElement): Graphics {
    const context = canvas.getContext("webgl2", { antialias: true });
    if (!context) return { isSoftware: true };
    const unmasked = context.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
    const name = String(context.getParameter(unmasked ?? context.RENDERER));
    const renderer = new WebGLRenderer({ canvas, context });
    // Asking after errors makes the page wait for the compiler.
    renderer.debug.checkShaderErrors = false;
    renderer.setClearAlpha(0);
    return { renderer, isSoftware: /swiftshader|llvmpipe|softpipe|software|basic render/i.test(name) };
}
