/** Draws the viewport, whenever something in it has changed. */
import { computed, effect, untracked } from "@preact/signals";
import { Box3, PerspectiveCamera, Raycaster, Scene, Vector2, Vector3 } from "three";
import { held } from "../controls/overrides";
import { unpackFloats } from "../link/packed";
import type { Model } from "../link/protocol";
import { model, outline } from "../state/host";
import { tintedBones } from "../state/selection";
import { clamp } from "../widgets/numbers";
import { boneNear, type Joints } from "./bones";
import { Figure } from "./figure";
import { findGoals } from "./goals";
import { Ground } from "./ground";
import { matrixAt, originAt } from "./matrices";
import { facing, type Moment, moment } from "./moment";
import { Orbit, type ViewName } from "./orbit";
import { Overlay } from "./overlay";
import { type Graphics, openGraphics } from "./renderer";
import { Shadow } from "./shadow";
import { Lens, lens, modelSize, selectedIndex, shown, viewedSocket } from "./view-state";

/** In software a playing character is drawn this seldom, which leaves the processor to the rest of the page. */
const SOFTWARE_MILLISECONDS = 100;
const SOCKET_FIELD_OF_VIEW = 60;
const SELECTED_TINT = 0.55;

const tints = computed(
    () =>
        tintedBones.value?.map((weight) => clamp(weight, 0, 1)) ??
        model.value?.bones.map((_, bone) => (bone === selectedIndex.value ? SELECTED_TINT : 0)),
);

export class Stage {
    readonly graphics: Graphics;
    readonly orbit: Orbit;
    private readonly overlay: Overlay;
    private readonly scene = new Scene();
    private readonly ground = new Ground();
    private readonly shadow = new Shadow();
    private readonly socketCamera = new PerspectiveCamera(SOCKET_FIELD_OF_VIEW);
    private readonly size = new Vector2(1, 1);
    private readonly endings: (() => void)[];
    private figure?: Figure;
    private restBounds = new Box3();
    private posed?: Moment;
    private joints: Joints = [];
    private needsFraming = false;
    private drawnAt = 0;
    private timer?: number;
    private animationFrame?: number;

    constructor(solid: HTMLCanvasElement, flat: HTMLCanvasElement) {
        this.graphics = openGraphics(solid);
        this.overlay = new Overlay(flat, this.graphics.isSoftware);
        this.orbit = new Orbit(flat);
        this.orbit.addEventListener("change", this.drawSoon);
        solid.addEventListener("webglcontextrestored", this.drawSoon);
        this.scene.add(this.ground);
        const observer = new ResizeObserver(() => this.resize(flat.clientWidth, flat.clientHeight));
        observer.observe(flat);
        this.endings = [
            () => observer.disconnect(),
            model.subscribe((loaded) => loaded && this.load(loaded)),
            moment.subscribe(() => this.drawInTime()),
            effect(() => {
                const [byBone = [], isGrey] = [tints.value, tintedBones.value !== undefined];
                this.figure?.tint(byBone, isGrey);
                this.drawSoon();
            }),
            ...[shown, viewedSocket, selectedIndex, held].map((each) => each.subscribe(this.drawSoon)),
        ];
    }

    /** Fits the character and its goals into the picture, after turning to a view if one is given. */
    frame(view?: ViewName): void {
        const now = moment.peek();
        if (!now || !this.figure) return;
        this.figure.pose(now.pose, now.morphs);
        const box = this.figure.bounds(now.pose);
        const near = box.clone().expandByScalar(modelSize.peek() / 2);
        for (const { at } of shown.peek().goals ? untracked(findGoals) : []) {
            if (near.containsPoint(at)) box.expandByPoint(at);
        }
        if (view) this.orbit.show(view, facing());
        this.orbit.fit(box.applyMatrix4(now.modelToScene), modelSize.peek());
    }

    /** `point` is in the canvas's pixels. */
    boneAt(point: Vector2): number | undefined {
        if (!this.figure) return undefined;
        const drawn = this.showsSkeleton ? boneNear(point, this.joints, this.figure.model.bones) : undefined;
        if (drawn !== undefined || !this.showsMesh) return drawn;
        const ray = new Raycaster();
        const { x, y } = point.clone().divide(this.size);
        ray.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), this.camera);
        return this.figure.boneAlong(ray);
    }

    dispose(): void {
        this.endings.forEach((end) => end());
        clearTimeout(this.timer);
        cancelAnimationFrame(this.animationFrame ?? 0);
        this.orbit.dispose();
        this.figure?.dispose();
        this.graphics.renderer?.dispose();
    }

    private get camera(): PerspectiveCamera {
        return viewedSocket.peek() >= 0 ? this.socketCamera : this.orbit.camera;
    }

    private get showsMesh(): boolean {
        return shown.peek().mesh && this.graphics.renderer !== undefined && !!this.figure?.pieces.length;
    }

    /** It stands in for a mesh that cannot be drawn. */
    private get showsSkeleton(): boolean {
        return shown.peek().skeleton || (shown.peek().mesh && !this.showsMesh);
    }

    private load(loaded: Model): void {
        const rest = unpackFloats(loaded.rest);
        this.figure?.dispose();
        this.figure = new Figure(loaded, this.drawSoon);
        this.figure.pose(rest, []);
        this.figure.tint(tints.peek() ?? [], tintedBones.peek() !== undefined);
        this.scene.add(this.figure.add(this.shadow));
        const bounds = this.figure.bounds(rest);
        // The same model comes again after a lost connection, and the camera then stays.
        this.needsFraming ||= !bounds.equals(this.restBounds);
        this.restBounds = bounds;
        this.posed = undefined;
        const size = Math.max(...bounds.getSize(new Vector3()));
        modelSize.value = size > 0 && Number.isFinite(size) ? size : 1;
    }

    private resize(width: number, height: number): void {
        if (width === 0 || height === 0) return;
        this.size.set(width, height);
        this.orbit.camera.aspect = this.socketCamera.aspect = width / height;
        const density = Math.min(devicePixelRatio, this.graphics.isSoftware ? 1 : 2);
        this.graphics.renderer?.setDrawingBufferSize(width, height, density);
        this.overlay.resize(this.size);
        this.draw();
    }

    private readonly drawSoon = (): void => {
        this.animationFrame ??= requestAnimationFrame(() => this.draw());
    };

    private drawInTime(): void {
        const wait = this.graphics.isSoftware ? this.drawnAt + SOFTWARE_MILLISECONDS - performance.now() : 0;
        if (wait <= 0) this.drawSoon();
        else this.timer ??= window.setTimeout(this.drawSoon, wait);
    }

    private draw(): void {
        clearTimeout(this.timer);
        cancelAnimationFrame(this.animationFrame ?? 0);
        this.timer = this.animationFrame = undefined;
        this.drawnAt = performance.now();
        const [now, figure] = [moment.peek(), this.figure];
        if (!now || !figure) return;
        if (this.needsFraming) this.frame("home");
        this.needsFraming = false;
        this.placeCamera(now);
        this.drawSolids(figure, now);
        const view = new Lens(this.camera, now.modelToScene, this.size.clone());
        this.drawOverlay(figure.model, now, view);
        lens.value = view;
    }

    private placeCamera({ sockets, modelToScene }: Moment): void {
        const { camera, orbit } = this;
        const socket = sockets[viewedSocket.peek()];
        const size = modelSize.peek();
        orbit.enabled = camera === orbit.camera;
        if (socket) {
            const matrix = matrixAt(socket).premultiply(modelToScene);
            camera.position.setFromMatrixPosition(matrix);
            camera.up.setFromMatrixColumn(matrix, 1);
            camera.lookAt(new Vector3().setFromMatrixColumn(matrix, 2).add(camera.position));
        }
        camera.near = orbit.enabled ? orbit.getDistance() / 50 : size / 200;
        camera.far = orbit.getDistance() + size * 50;
        camera.updateProjectionMatrix();
        camera.updateMatrixWorld();
    }

    private drawSolids(figure: Figure, now: Moment): void {
        const size = modelSize.peek();
        figure.visible = this.showsMesh;
        if (figure.visible && this.posed !== now) {
            this.posed = now;
            figure.pose(now.pose, now.morphs);
            const skins = figure.pieces.map(({ skin }) => skin);
            this.shadow.cast(skins, figure.bounds(now.pose).getCenter(new Vector3()), size);
        }
        figure.matrix.copy(now.modelToScene);
        figure.matrixWorldNeedsUpdate = true;
        figure.materials.forEach((material) => material.hideBacks(this.camera === this.socketCamera));
        this.ground.lay(size, now.travel);
        this.graphics.renderer?.render(this.scene, this.camera);
    }

    private drawOverlay({ bones }: Model, now: Moment, view: Lens): void {
        const { overlay, showsSkeleton } = this;
        const selected = selectedIndex.peek();
        const tinted = tintedBones.peek() && tints.peek();
        this.joints = bones.map((_, bone) => view.toScreen(originAt(now.pose, bone)));
        overlay.clear();
        overlay.bones(bones, this.joints, (bone) => {
            if (!showsSkeleton && bone !== selected) return undefined;
            return tinted ? (tinted[bone] ?? 0) : Number(bone === selected);
        });
        for (const goal of shown.peek().goals ? findGoals() : []) {
            overlay.tether(view, goal, this.joints[bones.findIndex(({ name }) => name === goal.from)]);
        }
        (shown.peek().sockets ? outline.peek()?.sockets : [])?.forEach(({ name }, index) => {
            const matrix = index === viewedSocket.peek() ? undefined : now.sockets[index];
            if (matrix) overlay.socket(view, name, matrix, modelSize.peek() / 22);
        });
        const [bone, joint] = [bones[selected], this.joints[selected]];
        if (bone && joint) overlay.label(bone.name, joint);
    }
}
