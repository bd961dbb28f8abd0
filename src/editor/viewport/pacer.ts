/** Says when to draw. Software draws a playing character seldom and roughly, and a still one once more, finely. */

const LEAST_SOFTWARE_MILLISECONDS = 70;
const MOST_SOFTWARE_MILLISECONDS = 700;
/** Software rests this many times as long as a drawing held the page up. */
const REST_FACTOR = 4;
const STILL_MILLISECONDS = 900;

export class Pacer {
    private restsUntil = 0;
    private timer?: number;
    private animationFrame?: number;
    private refining?: number;

    constructor(
        private readonly isSoftware: boolean,
        private readonly draw: (isFine: boolean) => void,
    ) {}

    get isAboutToDraw(): boolean {
        return this.animationFrame !== undefined;
    }

    /** For what the artist does to the view, which waits for nothing. */
    readonly soon = (): void => {
        this.animationFrame ??= requestAnimationFrame(() => this.now());
    };

    /** For the host's frames. */
    readonly inTime = (): void => {
        const wait = this.restsUntil - performance.now();
        clearTimeout(this.refining);
        if (wait <= 0) this.soon();
        else this.timer ??= window.setTimeout(this.soon, wait);
    };

    now(): void {
        const start = performance.now();
        this.cancel();
        this.draw(!this.isSoftware);
        if (!this.isSoftware) return;
        this.restsUntil = start + LEAST_SOFTWARE_MILLISECONDS;
        this.refining = window.setTimeout(() => this.draw(true), STILL_MILLISECONDS);
        // The next task comes once the browser has fetched the picture.
        setTimeout(() => {
            const rest = Math.min(REST_FACTOR * (performance.now() - start), MOST_SOFTWARE_MILLISECONDS);
            this.restsUntil = Math.max(this.restsUntil, performance.now() + rest);
        });
    }

    cancel(): void {
        clearTimeout(this.timer);
        clearTimeout(this.refining);
        cancelAnimationFrame(this.animationFrame ?? 0);
        this.timer = this.animationFrame = undefined;
    }
}
